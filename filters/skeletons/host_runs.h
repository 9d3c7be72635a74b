/* Going through voxels on the host, a run of equal values at a time. */
#ifndef VF_FILTERS_HOST_RUNS_H
#define VF_FILTERS_HOST_RUNS_H

#include "filters/skeletons/bits.h"

/* How many of `count` values, which are `stride` values apart, have the bits of the first. */
int64_t vf_run_length(const uint8_t *first, size_t value_bytes, int64_t stride, int64_t count);

/* For an image of any size, which may be lazy. It stops at the second value. */
vf_status vf_sweep_inside_values(vf_image *image, vf_inside_values *out, vf_error **err);

/* The same kind of image. Fails unless int32 holds all values but NaN. */
vf_status vf_check_whole_labels(vf_image *image, vf_error **err);

#endif
