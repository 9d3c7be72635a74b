#include "filters/morphology/ball_steps.h"

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_ball_steps(plan, args, true, 1);
}

const vf_filter vf_filter_erode = {
    VF_FILTER_ABI,
    .name = "erode",
    .summary = "Shrink a mask or each label by a ball; the image's border does not erode",
    .details = "A label also shrinks where it touches another.",
    .reference = "scipy.ndimage.binary_erosion(border_value=1)",
    .example = "erode mask radius=3",
    .plan = plan,
    VF_BALL_STEPS_FILTER,
};
