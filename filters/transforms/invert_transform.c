#include "filters/transforms/chain.h"
#include "filters/transforms/input.h"

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    VF_AUTO(vf_transform) forward = NULL;
    VF_AUTO(vf_transform) back = NULL;
    VF_TRY(vf_job_input_transform(job, 0, NULL, &forward));
    VF_TRY(vf_transform_invert(forward, &back, vf_job_error(job)));
    VF_TRY(vf_chain_check_inverses(job, back));
    vf_job_set_output_transform(job, back);
    return VF_OK;
}

const vf_filter vf_filter_invert_transform = {
    VF_FILTER_ABI,
    .name = "invert-transform",
    .summary = "Give the transform that moves the fixed image back onto the moving one",
    .details = "A matrix is inverted exactly, and a field whose inverse is known gives that. Other "
               "fields and splines are solved for each point when they are applied, to within "
               "0.005 mm. They are tried here on their whole grid, and refused if they fold.",
    .reference = "sitk.Transform.GetInverse for a matrix",
    .example = "invert-transform motion",
    .inputs = VF_PORTS({ "transform", VF_TRANSFORM_OR_FIELD, "A transform, or a displacement field",
                         .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_TRANSFORM, "Its inverse" }),
    .run = run,
};
