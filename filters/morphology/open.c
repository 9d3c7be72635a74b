#include "filters/morphology/ball.h"

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_ball_steps(plan, args, 2);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    return vf_run_ball_steps(job, true, 2);
}

const vf_filter vf_filter_open = {
    VF_FILTER_ABI,
    .name = "open",
    .summary = "Remove the parts of a mask that a ball does not fit into",
    .reference = "erode, then dilate",
    .example = "open mask radius=3",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = vf_ball_params,
    .args_size = sizeof(struct vf_ball_args),
    .plan = plan,
    .run = run,
};
