#include "filters/intensity/planes.h"

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_channels(plan, 3);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *in = vf_job_input(job, 0);
    int step = vf_image_shape(in)->components < 3 ? 0 : 1;
    return vf_join_planes(job, (vf_plane[]){ { in, 0 }, { in, step }, { in, 2 * step } },
                          vf_job_output(job, 0));
}

const vf_filter vf_filter_colour = {
    VF_FILTER_ABI,
    .name = "colour",
    .summary = "Turn grey into equal red, green and blue",
    .details = "A colour image stays as it is, and alpha is dropped. For false colours, see "
               "`colormap`.",
    .reference = "skimage.color.gray2rgb",
    .example = "colour scan",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Grey or RGB, with or without alpha" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Three components of the same type" }),
    .plan = plan,
    .run = run,
};
