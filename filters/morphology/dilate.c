#include "filters/morphology/ball_steps.h"

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_ball_steps(plan, args, false, 1);
}

const vf_filter vf_filter_dilate = {
    VF_FILTER_ABI,
    .name = "dilate",
    .summary = "Grow a mask by a ball, or labels without overlap",
    .details = "The ball holds the voxels whose centres lie within the radius; on thick slices "
               "`margin` is truer. Labels grow only into the background, where each voxel goes to "
               "the nearest, and of two as near to the lower.",
    .reference = "scipy.ndimage.binary_dilation, and for labels skimage.segmentation.expand_labels",
    .example = "dilate mask radius=3",
    .plan = plan,
    VF_BALL_STEPS_FILTER,
};
