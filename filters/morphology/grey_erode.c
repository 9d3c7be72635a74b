#include "filters/morphology/grey_ball.h"

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_grey_steps(plan, &((const struct vf_ball_args *)args)->radius, 1);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    return vf_run_grey_steps(job, true, 1, false);
}

const vf_filter vf_filter_grey_erode = {
    VF_FILTER_ABI,
    .name = "grey-erode",
    .summary = "Replace each voxel by the least value in a ball",
    .details = VF_GREY_BALL_DETAILS,
    .reference = "scipy.ndimage.grey_erosion(footprint=ball, mode=\"nearest\")",
    .example = "grey-erode scan radius=3",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "An image of the input's type" }),
    .params = vf_ball_params,
    .args_size = sizeof(struct vf_ball_args),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
