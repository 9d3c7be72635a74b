#include "filters/transforms/input.h"

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    VF_AUTO(vf_transform) stand_in = NULL;
    return vf_plan_input_transform(plan, 0, &stand_in);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_error **err = vf_job_error(job);
    const vf_image *moving = vf_job_input(job, 1);
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_job_input_transform(job, 0, moving, &transform));
    if (moving) {
        VF_AUTO(vf_transform) bare = VF_MOVE(transform);
        vf_space space = vf_image_space(moving);
        VF_TRY(vf_transform_with_grid(bare, VF_MOVING, &vf_image_shape(moving)->grid, &space,
                                      &transform, err));
    }
    vf_job_set_output_transform(job, transform);
    return VF_OK;
}

const vf_filter vf_filter_from_field = {
    VF_FILTER_ABI,
    .name = "from-field",
    .summary = "Make a transform of a displacement field",
    .details = "As in ITK and ANTs, the field lies on the fixed grid, and holds the step in LPS mm "
               "from each fixed point to its moving point. It is interpolated linearly, and is "
               "zero beyond its border.",
    .reference = "sitk.DisplacementFieldTransform",
    .example = "from-field field",
    .inputs =
        VF_PORTS({ "field", VF_IMAGE, "Displacements along L, P and S; in 2D, S may be absent",
                   .by_region = true },
                 { "moving", VF_IMAGE, "The moving image, whose grid the inverse leads to",
                   .optional = true, .any_grid = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_TRANSFORM, "The transform" }),
    .flags = VF_ON_HOST,
    .plan = plan,
    .run = run,
};
