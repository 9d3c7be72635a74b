#include "filters/features/derivatives.h"

struct gradient_magnitude {
    vf_lengths sigma;
};

static const vf_param params[] = {
    VF_SIGMA_PARAM(struct gradient_magnitude, "0"),
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_derivatives(plan, &((const struct gradient_magnitude *)args)->sigma));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

const vf_filter vf_filter_gradient_magnitude = {
    VF_FILTER_ABI,
    .name = "gradient-magnitude",
    .summary = "Compute the steepest slope per mm",
    .details = "This is the length of what gradient gives. Beside NaN it is NaN.",
    .reference = "sitk.GradientMagnitude, after gaussian",
    .example = "gradient-magnitude scan sigma=1",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The slopes as float32" }),
    .params = params,
    .args_size = sizeof(struct gradient_magnitude),
    .plan = plan,
    .run = vf_run_gradient,
};
