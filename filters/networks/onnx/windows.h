/* Where windows lie along one axis, and what each counts for. */
#ifndef VF_ONNX_WINDOWS_H
#define VF_ONNX_WINDOWS_H

#include "filters/networks/network.h"

/* They follow at even strides, but the last is moved back so that it ends with the image. */
typedef struct vf_windows {
    int64_t size, extent, stride, count;
} vf_windows;

vf_windows vf_windows_make(int64_t size, int64_t extent, double overlap);

static inline int64_t vf_window_start(const vf_windows *windows, int64_t index)
{
    return MIN(index * windows->stride, MAX(windows->size - windows->extent, 0));
}

/* Less than the extent only if the image is. */
static inline int64_t vf_window_length(const vf_windows *windows)
{
    return MIN(windows->extent, windows->size);
}

/* The first of those that hold any of these voxels, and their number. */
void vf_windows_over(const vf_windows *windows, int64_t start, int64_t length, int64_t *first,
                     int64_t *count);

/*
 * A weight for each voxel of one window. At every voxel of the image the windows' weights sum to 1,
 * and so do their products over three axes.
 */
void vf_window_weights(const vf_windows *windows, int64_t index, enum vf_blend blend,
                       float *weights);

#endif
