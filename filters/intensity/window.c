#include "filters/intensity/line.h"
#include "filters/intensity/precision.h"

struct window {
    double level, width, lower, upper, min, max;
    vf_type type;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct window, level), .help = "The middle of the window" },
    { VF_PARAM(REAL, struct window, width), .min = 0, .max = G_MAXDOUBLE, .slider_max = 4000,
      .help = "The distance between its ends" },
    { VF_PARAM(REAL, struct window, lower), .help = "Its lower end, instead of level and width" },
    { VF_PARAM(REAL, struct window, upper), .help = "Its upper end, instead of level and width" },
    VF_OUTPUT_RANGE_PARAMS(struct window),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct window *w = args;
    int centred = !isnan(w->level) + !isnan(w->width), ends = !isnan(w->lower) + !isnan(w->upper);
    if (centred + ends != 2 || centred == 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "give either level= and width=, or lower= and upper=");
    VF_TRY(vf_check_output_range(plan, w->min, w->max, w->type));
    return ends ? vf_check_bounds(plan, "lower", w->lower, "upper", w->upper) : VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_output_like_input(plan, 0, ((const struct window *)args)->type, false);
}

static vf_type choose_real(vf_voxel *voxel, const struct window *w, double lower, double upper)
{
    bool is_narrowed = false;
    vf_type real = vf_voxel_real_type(voxel, w->type, &is_narrowed);
    if (is_narrowed && vf_is_wide_integer(w->type) &&
        fmax(fabs(w->min), fabs(w->max)) >= VF_FRACTION_LIMIT)
        return VF_F64;
    /* Beyond the window, it does no harm that a value is rounded. */
    if (is_narrowed && vf_is_wide_integer(vf_plan_input(vf_voxel_plan(voxel), 0)->type) &&
        fmax(-lower, upper) >= vf_whole_limit(real))
        vf_voxel_refuse_without_fp64(voxel, "fabs(CONVERT(float, a)) >= 0x1p24f");
    return real;
}

static void voxel(vf_voxel *voxel, const void *args)
{
    const struct window *w = args;
    double lower = isnan(w->lower) ? w->level - w->width / 2 : w->lower,
           upper = isnan(w->upper) ? w->level + w->width / 2 : w->upper;
    vf_type real = choose_real(voxel, w, lower, upper);
    /* Halves, because the ends may lie further apart than the type can say. */
    vf_line line = vf_line_through(real, lower / 2, w->min,
                                   upper > lower ? (w->max - w->min) / (upper / 2 - lower / 2) : 0);
    vf_voxel_type(voxel, "REAL", real);
    vf_voxel_constant(voxel, "origin", real, line.origin);
    vf_voxel_constant(voxel, "slope", real, line.slope);
    vf_voxel_constant(voxel, "offset", real, line.offset);
    vf_voxel_constant(voxel, "lower", real, -vf_least_not_below(real, -lower));
    vf_voxel_constant(voxel, "upper", real, vf_least_not_below(real, upper));
    vf_voxel_constant(voxel, "first", real, w->min);
    vf_voxel_constant(voxel, "last", real, w->max);
    vf_voxel_code(voxel, "VEC(REAL) value = CONVERT(REAL, a);\n"
                         "VEC(REAL) mapped = (value / 2 - origin) * slope + offset;\n"
                         "mapped = GREATER(mapped, SPLAT(REAL, LESSER(first, last)));\n"
                         "mapped = LESSER(mapped, SPLAT(REAL, GREATER(first, last)));\n"
                         "mapped = WHERE(REAL, value >= upper, last, mapped);\n"
                         "mapped = WHERE(REAL, value <= lower, first, mapped);\n"
                         "return ROUND_TO(OUT, REAL, mapped);");
}

const vf_filter vf_filter_window = {
    VF_FILTER_ABI,
    .name = "window",
    .summary = "Stretch a range of values, and clip those beyond it",
    .details = "The window runs from level - width / 2 to level + width / 2. One of no width gives "
               "min up to its level and max above. NaN stays NaN. An integer type is rounded to, "
               "where ITK truncates.",
    .reference = "sitk.IntensityWindowing",
    .example = "window scan level=40 width=400 max=255 type=uint8",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Values from min to max" }),
    .params = params,
    .args_size = sizeof(struct window),
    .check = check,
    .plan = plan,
    .voxel = voxel,
};
