/* The source behind vf_pipeline_set_image. Its argument is the image itself. */
#include "core/graph/graph.h"

static vf_status plan(vf_plan *plan, const void *image)
{
    return vf_plan_output(plan, 0, vf_image_shape(image));
}

static vf_status run(vf_job *job, const void *image)
{
    vf_job_set_output(job, 0, (vf_image *)image);
    return VF_OK;
}

const vf_filter vf_given_image = {
    VF_FILTER_ABI,
    .name = "image",
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The caller's image" }),
    .flags = VF_ON_HOST,
    .plan = plan,
    .run = run,
};
