#include "filters/morphology/ball_steps.h"

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_ball_steps(plan, args, false, 2);
}

const vf_filter vf_filter_close = {
    VF_FILTER_ABI,
    .name = "close",
    .summary = "Fill the gaps in a mask or in each label that a ball does not fit into",
    .details = "A label takes only background, and the lower of two takes what both would.",
    .reference = "dilate, then erode",
    .example = "close mask radius=3",
    .plan = plan,
    VF_BALL_STEPS_FILTER,
};
