#include "filters/transforms/input.h"

vf_status vf_plan_input_transform(vf_plan *plan, int input, vf_transform **out)
{
    vf_error **err = vf_plan_error(plan);
    const vf_shape *field = vf_plan_input(plan, input);
    if (!field) {
        vf_value value = vf_plan_input_value(plan, input);
        *out = value.kind == VF_TRANSFORM ? vf_transform_ref(value.transform) : NULL;
        return VF_OK;
    }
    bool is_like_fsl = field->components == 1 && vf_plan_frames(plan).count == 3;
    if (field->components != 3 && (field->components != 2 || field->grid.size[2] > 1))
        return vf_fail(err, VF_EDATA,
                       "a displacement field has 3 components, or 2 in 2D, but this has %d%s",
                       field->components,
                       is_like_fsl ? "; three frames are how FSL stores a warp, which is in its "
                                     "own coordinates: give its file to `transform` as path="
                                   : "");
    VF_AUTO(vf_image) vectors = NULL;
    VF_AUTO(vf_transform) bare = NULL;
    VF_TRY(vf_image_new(field, &vectors, err));
    VF_TRY(vf_transform_new(field->components,
                            &(vf_transform_step){ VF_STEP_FIELD, .vectors = vectors }, 1, &bare,
                            err));
    return vf_transform_with_grid(bare, VF_FIXED, &field->grid, NULL, out, err);
}

vf_status vf_job_input_transform(vf_job *job, int input, const vf_image *moving, vf_transform **out)
{
    vf_value value = vf_job_input_value(job, input);
    if (value.kind == VF_TRANSFORM) {
        *out = vf_transform_ref(value.transform);
        return VF_OK;
    }
    vf_space space;
    vf_registered side = vf_registered_image(moving, &space);
    return vf_transform_of_field(value.image, side, out, vf_job_error(job));
}
