#include "filters/skeletons/common.h"

struct mask {
    double outside;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct mask, outside), .def = "0", .help = "The value outside the mask" },
    { 0 },
};

static void voxel(vf_voxel *voxel, const void *args)
{
    vf_voxel_constant(voxel, "outside", vf_plan_input(vf_voxel_plan(voxel), 0)->type,
                      ((const struct mask *)args)->outside);
    vf_voxel_code(voxel, "return WHERE(A, b != SPLAT(B, 0), a, outside);");
}

const vf_filter vf_filter_mask = {
    VF_FILTER_ABI,
    .name = "mask",
    .summary = "Keep the values inside a mask",
    .reference = "sitk.Mask",
    .example = "mask scan mask outside=0",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" },
                       { "mask", VF_IMAGE, "Inside where it is not zero" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The masked image, of the input's type" }),
    .params = params,
    .args_size = sizeof(struct mask),
    .plan = vf_plan_same,
    .voxel = voxel,
};
