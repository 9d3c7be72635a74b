#include "filters/skeletons/common.h"
#include "inside.cl.h"

struct mask {
    double outside;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct mask, outside), .def = "0", .help = "The value outside the mask" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    double outside = ((const struct mask *)args)->outside;
    vf_type type = vf_plan_input(plan, 0)->type;
    if (outside < vf_type_min(type) || outside > vf_type_max(type))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "outside=%.10g does not fit %s; `cast` to a wider type first", outside,
                       vf_type_names[type]);
    return vf_plan_same(plan, args);
}

static void voxel(vf_voxel *voxel, const void *args)
{
    vf_voxel_constant(voxel, "outside", vf_plan_input(vf_voxel_plan(voxel), 0)->type,
                      ((const struct mask *)args)->outside);
    vf_voxel_code(voxel, "\n");
    vf_voxel_code(voxel, inside_cl);
    vf_voxel_code(voxel, "return WHERE(A, IS_IN_MASK(B, b), a, outside);");
}

const vf_filter vf_filter_mask = {
    VF_FILTER_ABI,
    .name = "mask",
    .summary = "Keep the values inside a mask",
    .reference = "sitk.Mask",
    .example = "mask scan mask outside=0",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" },
                       { "mask", VF_IMAGE, "Inside where it is neither 0 nor NaN" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The masked image, of the input's type" }),
    .params = params,
    .args_size = sizeof(struct mask),
    .plan = plan,
    .voxel = voxel,
    .label_set = vf_keep_label_set,
};
