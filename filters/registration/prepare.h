/* Brings images into the form that the stages of registration take. */
#ifndef VF_FILTERS_REGISTRATION_PREPARE_H
#define VF_FILTERS_REGISTRATION_PREPARE_H

#include "filters/skeletons/gather.h"

#include <voxflow/transform.h>

/* A grey float32 copy of the job, with NaN for infinities and for the padding of a CT. */
vf_status vf_prepare_scan(vf_job *job, vf_image *scan, vf_image **out);

/* A uint8 copy of the job that is 0 or 1. NULL gives NULL. */
vf_status vf_prepare_mask(vf_job *job, vf_image *mask, vf_image **out);

/* Fills `out`, on the fixed side, from `in`. The sampling is taken as it is, even NaN. */
vf_status vf_pull_through(vf_job *job, const vf_transform *transform, vf_image *in, vf_image *out,
                          vf_sampling sampling);

/* The same into a new image of the job on `grid`: linear with NaN outside, or nearest for masks. */
vf_status vf_pull_prepared(vf_job *job, const vf_transform *transform, vf_image *in,
                           const vf_grid *grid, vf_image **out);

#endif
