/* A plugin whose names are awkward in Python. */
#include <voxflow/kernel.h>
#include <voxflow/plugin.h>

struct weigh {
    double lambda, and, base_line;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct weigh, lambda), .def = "1", .help = "The weight of the first" },
    { VF_PARAM(REAL, struct weigh, and), .def = "1", .help = "The weight of the second" },
    { VF_PARAM(REAL, struct weigh, base_line), .def = "0", .help = "What is added" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    (void)args;
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static void voxel(vf_voxel *voxel, const void *args)
{
    const struct weigh *w = args;
    vf_voxel_constant(voxel, "first", VF_F32, w->lambda);
    vf_voxel_constant(voxel, "second", VF_F32, w->and);
    vf_voxel_constant(voxel, "base", VF_F32, w->base_line);
    vf_voxel_code(voxel, "return first * a + second * b + base;");
}

static const vf_filter weigh = {
    VF_FILTER_ABI,
    .name = "weigh-two",
    .summary = "Add two float32 images with weights",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "The first" }, { "with", VF_IMAGE, "The second" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The sum" }),
    .params = params,
    .args_size = sizeof(struct weigh),
    .plan = plan,
    .voxel = voxel,
};

VF_PLUGIN(&weigh);
