#include "filters/skeletons/common.h"

struct threshold {
    double lower, upper;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct threshold, lower), .min = -INFINITY, .max = INFINITY,
      .help = "The least value inside" },
    { VF_PARAM(REAL, struct threshold, upper), .min = -INFINITY, .max = INFINITY,
      .help = "The greatest value inside" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct threshold *t = args;
    return vf_check_bounds(plan, "lower", t->lower, "upper", t->upper);
}

/* The bounds move inwards to values of the image's own type, so the comparison is exact. */
static void voxel(vf_voxel *voxel, const void *args)
{
    const struct threshold *t = args;
    vf_type type = vf_plan_input(vf_voxel_plan(voxel), 0)->type;
    double lower = vf_least_not_below(type, isnan(t->lower) ? -INFINITY : t->lower);
    double upper = -vf_least_not_below(type, isnan(t->upper) ? -INFINITY : -t->upper);
    bool is_empty = lower > vf_type_max(type) || upper < vf_type_min(type);
    vf_voxel_constant(voxel, "lower", type, is_empty ? 1 : lower);
    vf_voxel_constant(voxel, "upper", type, is_empty ? 0 : upper);
    vf_voxel_code(voxel, "return WHERE(OUT, (a >= lower) & (a <= upper), 1, 0);");
}

const vf_filter vf_filter_threshold = {
    VF_FILTER_ABI,
    .name = "threshold",
    .summary = "Mark the values within a range",
    .details = "Both bounds are inclusive, and either may be left out. NaN is outside.",
    .reference = "(lower <= a) & (a <= upper)",
    .example = "threshold scan lower=40 upper=200",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct threshold),
    .check = check,
    .plan = vf_plan_mask,
    .voxel = voxel,
};
