#include "filters/intensity/precision.h"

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

enum { FIRST_INPUT = 1 };

static void to_float(vf_voxel *voxel, vf_type from, vf_type to)
{
    vf_voxel_code(voxel, "VEC(OUT) result = CONVERT(OUT, a);\n");
    /* Converting back saturates, which would hide that the greatest value was rounded up. */
    if (!vf_type_is_float(from) && vf_type_max(from) > vf_whole_limit(to))
        vf_voxel_count_rounded(voxel, "(ROUND_TO(A, OUT, result) != a) | (a == GREATEST(A))", to,
                               true, FIRST_INPUT);
    if (from == VF_F64 && to == VF_F32)
        vf_voxel_count_rounded(voxel, "(fabs(a) > 0x1p24f) & (CONVERT(A, result) != a)", to, false,
                               FIRST_INPUT);
    vf_voxel_code(voxel, "return result;");
}

static void float_to_integer(vf_voxel *voxel, vf_type to)
{
    g_autofree char *clipped = vf_clipped_lanes("a", "A");
    vf_voxel_count_clipped(voxel, clipped, to, true, FIRST_INPUT);
    vf_voxel_code(voxel, "return ROUND_TO(OUT, A, a);");
}

static void between_integers(vf_voxel *voxel, vf_type from, vf_type to)
{
    bool raises = vf_type_min(to) > vf_type_min(from), lowers = vf_type_max(to) < vf_type_max(from);
    vf_voxel_code(voxel, "VEC(A) kept = a;\n");
    if (raises)
        vf_voxel_code(voxel, "kept = GREATER(kept, SPLAT(A, LEAST(OUT)));\n");
    if (lowers)
        vf_voxel_code(voxel, "kept = LESSER(kept, SPLAT(A, GREATEST(OUT)));\n");
    if (raises || lowers)
        vf_voxel_count_clipped(voxel, "kept != a", to, true, FIRST_INPUT);
    vf_voxel_code(voxel, "return CONVERT(OUT, kept);");
}

static void voxel(vf_voxel *voxel, const void *args)
{
    vf_type from = vf_plan_input(vf_voxel_plan(voxel), 0)->type,
            to = ((const struct cast *)args)->type;
    if (vf_type_is_float(to))
        to_float(voxel, from, to);
    else if (vf_type_is_float(from))
        float_to_integer(voxel, to);
    else
        between_integers(voxel, from, to);
}

const vf_filter vf_filter_cast = {
    VF_FILTER_ABI,
    .name = "cast",
    .summary = "Change the pixel type",
    .details =
        "Conversion to an integer type rounds half to even and saturates, and NaN becomes 0. "
        "A warning counts the values that are clipped, and the integers that a floating type "
        "rounds. If the image holds labels, whether or not it says so, both are refused.",
    .reference = "numpy.rint and numpy.clip, then astype",
    .example = "cast scan type=int16",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same values in the new type" }),
    .params = params,
    .args_size = sizeof(struct cast),
    .plan = plan,
    .voxel = voxel,
    .label_set = vf_keep_label_set,
};
