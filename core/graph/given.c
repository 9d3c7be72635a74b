/* The sources behind vf_pipeline_set_image and _mesh. Their argument is the vf_value itself. */
#include "core/executor/job.h"
#include "core/graph/graph.h"

static vf_status plan_image(vf_plan *plan, const void *value)
{
    return vf_plan_output(plan, 0, vf_image_shape(vf_value_image(value)));
}

static vf_status run(vf_job *job, const void *value)
{
    vf_value_set(&job->outputs[0], *(const vf_value *)value);
    return VF_OK;
}

static const vf_filter given_image = {
    VF_FILTER_ABI,
    .name = "image",
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The caller's image" }),
    .flags = VF_ON_HOST,
    .plan = plan_image,
    .run = run,
};

static const vf_filter given_mesh = {
    VF_FILTER_ABI,
    .name = "mesh",
    .outputs = VF_PORTS({ "out", VF_MESH, "The caller's mesh" }),
    .flags = VF_ON_HOST,
    .run = run,
};

const vf_filter *vf_given_filter(vf_kind kind)
{
    return kind == VF_MESH ? &given_mesh : &given_image;
}
