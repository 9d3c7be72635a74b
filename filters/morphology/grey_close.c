#include "filters/morphology/grey_ball.h"

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_grey_steps(plan, &((const struct vf_ball_args *)args)->radius, 2);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    return vf_run_grey_steps(job, false, 2, false);
}

const vf_filter vf_filter_grey_close = {
    VF_FILTER_ABI,
    .name = "grey-close",
    .summary = "Fill the dark details that a ball does not fit into",
    .details = VF_GREY_BALL_DETAILS,
    .reference = "scipy.ndimage.grey_closing(footprint=ball, mode=\"nearest\")",
    .example = "grey-close scan radius=3",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "An image of the input's type" }),
    .params = vf_ball_params,
    .args_size = sizeof(struct vf_ball_args),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
