#include "filters/skeletons/common.h"

struct cast {
    vf_type type;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct cast, type), .choices = vf_type_names, .required = true,
      .help = "The new pixel type" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_output_like_input(plan, 0, ((const struct cast *)args)->type,
                                     vf_plan_input(plan, 0)->labels);
}

static void voxel(vf_voxel *voxel, const void *args)
{
    vf_type from = vf_plan_input(vf_voxel_plan(voxel), 0)->type,
            to = ((const struct cast *)args)->type;
    if (vf_type_is_float(from)) {
        vf_voxel_code(voxel, "return ROUND_TO(OUT, A, a);");
        return;
    }
    if (vf_type_min(to) > vf_type_min(from))
        vf_voxel_code(voxel, "a = GREATER(a, SPLAT(A, LEAST(OUT)));");
    if (vf_type_max(to) < vf_type_max(from))
        vf_voxel_code(voxel, "a = LESSER(a, SPLAT(A, GREATEST(OUT)));");
    vf_voxel_code(voxel, "return CONVERT(OUT, a);");
}

const vf_filter vf_filter_cast = {
    VF_FILTER_ABI,
    .name = "cast",
    .summary = "Change the pixel type",
    .details =
        "Conversion to an integer type rounds half to even and saturates, and NaN becomes 0.",
    .reference = "numpy.rint and numpy.clip, then astype",
    .example = "cast scan type=int16",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same values in the new type" }),
    .params = params,
    .args_size = sizeof(struct cast),
    .plan = plan,
    .voxel = voxel,
};
