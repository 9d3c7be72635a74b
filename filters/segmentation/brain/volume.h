/* Small arrays of floats on the host, and the arithmetic that the search for a brain shares. */
#ifndef VF_FILTERS_SEGMENTATION_BRAIN_VOLUME_H
#define VF_FILTERS_SEGMENTATION_BRAIN_VOLUME_H

#include "filters/skeletons/common.h"

typedef struct vf_volume {
    int size[3];
    int channels;   /* the values of a voxel lie side by side */
    float values[]; /* x runs fastest */
} vf_volume;

VF_DEFINE_AUTO(vf_volume, g_free)

/* Full of zeros. The caller owns *out. */
vf_status vf_volume_new(const int size[3], int channels, vf_volume **out, vf_error **err);

static inline size_t vf_volume_voxels(const vf_volume *volume)
{
    return (size_t)volume->size[0] * volume->size[1] * volume->size[2];
}

static inline size_t vf_volume_offset(const vf_volume *volume, int x, int y, int z)
{
    return (((size_t)z * volume->size[1] + y) * volume->size[0] + x) * volume->channels;
}

/* Interpolates the first channel linearly. Beyond the outer centres the edge goes on. */
static inline float vf_volume_sample(const vf_volume *volume, const float index[3])
{
    const float *at = volume->values;
    float share[3];
    size_t next[3], stride = volume->channels;
    for (int axis = 0; axis < 3; axis++) {
        float last = (float)(volume->size[axis] - 1), place = CLAMP(index[axis], 0, last);
        int below = (int)place;
        share[axis] = place - (float)below;
        next[axis] = place < last ? stride : 0;
        at += below * stride;
        stride *= volume->size[axis];
    }
    float rows[4];
    for (int row = 0; row < 4; row++) {
        const float *left = at + (row & 1) * next[1] + (row >> 1) * next[2];
        rows[row] = left[0] + share[0] * (left[next[0]] - left[0]);
    }
    float near = rows[0] + share[1] * (rows[1] - rows[0]);
    return near + share[2] * (rows[2] + share[1] * (rows[3] - rows[2]) - near);
}

/* A Gaussian whose peak is 1, with zeros around the volume. Sigmas are in voxels. */
vf_status vf_volume_blur(vf_volume *volume, const double sigma[3], vf_error **err);

/* The value below which that share of them lies. It reorders them. */
float vf_quantile(float *values, size_t count, double share);

/* 0 up to `from`, 1 from `to` on, and linear in between. `to` may be the lesser. */
static inline float vf_ramp(float value, float from, float to)
{
    float share = (value - from) * (1 / (to - from));
    share = share > 0 ? share : 0;
    return share < 1 ? share : 1;
}

#endif
