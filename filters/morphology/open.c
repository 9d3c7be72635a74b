#include "filters/morphology/ball_steps.h"

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_ball_steps(plan, args, true, 2);
}

const vf_filter vf_filter_open = {
    VF_FILTER_ABI,
    .name = "open",
    .summary = "Remove the parts of a mask or of each label that a ball does not fit into",
    .reference = "erode, then dilate",
    .example = "open mask radius=3",
    .plan = plan,
    VF_BALL_STEPS_FILTER,
};
