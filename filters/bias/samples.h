/* The voxels that a bias field is fitted to: a regular subset, of which only tissue is used. */
#ifndef VF_FILTERS_BIAS_SAMPLES_H
#define VF_FILTERS_BIAS_SAMPLES_H

#include "filters/bias/lattice.h"

typedef struct vf_samples {
    int64_t size[3]; /* in the order of vf_sliced_axes */
    vf_buffer *logs; /* float logarithms in padded rows; NaN if unused. The job owns it */
    int64_t used;
    float least, greatest;
} vf_samples;

/* With the unused ones and the padding. */
static inline int64_t vf_samples_count(const vf_samples *samples)
{
    return vf_padded(samples->size[0]) * samples->size[1] * samples->size[2];
}

/*
 * Kernels share out slices, so a flat image is taken as slices of one row. Only an axis of one
 * voxel changes its place, which leaves the voxels in their order.
 */
void vf_sliced_axes(const int64_t size[3], int axes[3]);

/* A program with n4_voxels.cl, for the job's inputs: an image, and perhaps a mask. */
vf_program *vf_bias_voxel_program(vf_job *job);

/*
 * Takes every shrink-th voxel of the job's image, or chooses the steps if `shrink` has no numbers.
 * Refuses an image from which no field can be found.
 */
vf_status vf_take_samples(vf_job *job, vf_program *voxels, const vf_numbers *shrink,
                          vf_samples *out);

#endif
