#include "filters/morphology/grey_ball.h"

struct top_hat {
    vf_lengths radius;
    bool dark;
};

static const vf_param params[] = {
    VF_BALL_RADIUS_PARAM(struct top_hat),
    { VF_PARAM(BOOL, struct top_hat, dark), .def = "false",
      .help = "Find the dark details instead, as positive values" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_grey_steps(plan, &((const struct top_hat *)args)->radius, 2));
    return vf_plan_output_like_input(plan, 0, vf_plan_input(plan, 0)->type, false);
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_grey_steps(job, !((const struct top_hat *)args)->dark, 2, true);
}

const vf_filter vf_filter_top_hat = {
    VF_FILTER_ABI,
    .name = "top-hat",
    .summary = "Keep only the bright details that a ball does not fit into",
    .details = "It is the image less its `grey-open`, or with dark=true its `grey-close` less the "
               "image. A difference too large for the type saturates. " VF_GREY_BALL_DETAILS,
    .reference = "scipy.ndimage.white_tophat and black_tophat(footprint=ball, mode=\"nearest\")",
    .example = "top-hat scan radius=3",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The height of the details, in the input's type" }),
    .params = params,
    .args_size = sizeof(struct top_hat),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
};
