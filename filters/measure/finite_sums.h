/* Statistics that steer another filter, and so must not be spoilt by NaN or infinity. */
#ifndef VF_FILTERS_FINITE_SUMS_H
#define VF_FILTERS_FINITE_SUMS_H

#include "filters/measure/label_sums.h"

/* Of the finite values of a scalar image, inside `mask` if that is not NULL. The count may be 0. */
vf_status vf_finite_sums(vf_job *job, vf_image *image, vf_image *mask, vf_label_sums *out);

/* Takes the voxels that are not finite in `image` out of an index from vf_index_mask. */
vf_status vf_index_only_finite(vf_job *job, vf_image *image, vf_label_index *index);

/* Scratch bytes per voxel. */
#define VF_FINITE_SUMS_SCRATCH 2

#endif
