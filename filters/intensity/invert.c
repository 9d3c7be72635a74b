#include "core/private/callee.h"
#include "filters/skeletons/reduction.h"

struct invert {
    double max;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct invert, max),
      .help = "Subtract from this; by default from the sum of the image's extremes" },
    { 0 },
};

static bool swaps_inside(const struct invert *i, const vf_shape *in)
{
    return in->labels && isnan(i->max);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct invert *i = args;
    const vf_shape *in = vf_plan_input(plan, 0);
    if (in->labels || !isnan(i->max))
        vf_plan_halo(plan, (int64_t[3]){ 0 });
    if (swaps_inside(i, in) && vf_type_is_float(in->type))
        vf_plan_scratch(plan, (double)vf_type_size(in->type));
    return swaps_inside(i, in) ? vf_plan_mask(plan, args)
                               : vf_plan_output_like_input(plan, 0, in->type, false);
}

static vf_status subtract(vf_job *job, vf_image *in, double from, vf_image **out)
{
    double least = 0, greatest = from;
    if (isnan(from)) {
        VF_TRY(vf_value_range_or_zero(job, in, &least, &greatest));
        /* An empty or a full mask lacks one of its two values. */
        if (least == greatest && (least == 0 || least == 1 || least == UINT8_MAX)) {
            greatest = fmax(greatest, 1);
            least = 0;
        }
    }
    return vf_job_call_once(job, VF_BUILTIN(math), VF_IMAGES(in),
                            VF_SETTINGS({ "expr", "greatest - a + least" },
                                        { "least", .number = least },
                                        { "greatest", .number = greatest },
                                        { "type", vf_type_names[vf_image_shape(in)->type] }),
                            out);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct invert *i = args;
    vf_image *in = vf_job_input(job, 0), *out = NULL;
    if (swaps_inside(i, vf_image_shape(in))) {
        VF_TRY(vf_zero_for_nan(job, in, &in));
        VF_TRY(vf_job_call_once(job, VF_BUILTIN(threshold), VF_IMAGES(in),
                                VF_SETTINGS({ "lower", "0" }, { "upper", "0" }), &out));
    } else {
        VF_TRY(subtract(job, in, i->max, &out));
    }
    vf_job_set_output(job, 0, out);
    return VF_OK;
}

const vf_filter vf_filter_invert = {
    VF_FILTER_ABI,
    .name = "invert",
    .summary = "Make dark values bright and bright ones dark",
    .details =
        "Without max, the least and the greatest finite value change places. A constant image "
        "stays as it is, "
        "unless it is an empty or a full mask: all 0 becomes 1, and all 1 or 255 becomes 0. An "
        "image "
        "that holds labels, as the masks from other filters do, gives the mask of its background. "
        "Integers saturate, and beyond 2^53 are rounded. NaN stays NaN. "
        "What it measures, it measures in each frame of 4D data alone.",
    .reference = "sitk.InvertIntensity",
    .example = "invert scan",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image", .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The mirrored values in the same type, or a mask" }),
    .params = params,
    .args_size = sizeof(struct invert),
    .plan = plan,
    .run = run,
};
