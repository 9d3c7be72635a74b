/* An input that is a transform, or a displacement field that stands for one. */
#ifndef VF_FILTERS_TRANSFORM_INPUT_H
#define VF_FILTERS_TRANSFORM_INPUT_H

#include "core/private/transform_file.h"
#include "filters/skeletons/common.h"

/* The kinds of such a port. */
#define VF_TRANSFORM_OR_FIELD (VF_TRANSFORM | VF_IMAGE)

/*
 * *out stays NULL until a transform has been computed. For a field it is a stand-in with the right
 * grids, whose vectors must not be read. The caller owns *out.
 */
vf_status vf_plan_input_transform(vf_plan *plan, int input, vf_transform **out);

/* `moving` is the image that will be moved, which FSL's fields need; it may be NULL. */
vf_status vf_job_input_transform(vf_job *job, int input, const vf_image *moving,
                                 vf_transform **out);

/* The job takes a reference. */
static inline void vf_job_set_output_transform(vf_job *job, vf_transform *transform)
{
    vf_job_set_output_value(job, 0, (vf_value){ VF_TRANSFORM, .transform = transform });
}

#endif
