#include "core/private/callee.h"
#include "filters/intensity/line.h"
#include "filters/skeletons/reduction.h"

struct rescale {
    double min, max;
    vf_type type;
};

static const vf_param params[] = { VF_OUTPUT_RANGE_PARAMS(struct rescale), { 0 } };

static vf_status check(vf_plan *plan, const void *args)
{
    const struct rescale *r = args;
    return vf_check_output_range(plan, r->min, r->max, r->type);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    return vf_plan_output_like_input(plan, 0, ((const struct rescale *)args)->type, false);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct rescale *r = args;
    vf_image *in = vf_job_input(job, 0), *out = NULL;
    double least = 0, greatest = 0;
    VF_TRY(vf_value_range_or_zero(job, in, &least, &greatest));
    VF_TRY(
        vf_job_call_once(job, VF_BUILTIN(window), VF_IMAGES(in),
                         VF_SETTINGS({ "lower", .number = least }, { "upper", .number = greatest },
                                     { "min", .number = r->min }, { "max", .number = r->max },
                                     { "type", vf_type_names[r->type] }),
                         &out));
    vf_job_set_output(job, 0, out);
    return VF_OK;
}

const vf_filter vf_filter_rescale = {
    VF_FILTER_ABI,
    .name = "rescale",
    .summary = "Stretch the values from their own extremes to a given range",
    .details = "The extremes are those of the finite values of all components together. A constant "
               "image becomes min, infinities become min and max, and NaN stays NaN. An integer "
               "type is rounded to, where ITK truncates. "
               "What it measures, it measures in each frame of 4D data alone.",
    .reference = "sitk.RescaleIntensity",
    .example = "rescale scan max=255 type=uint8",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image", .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Values from min to max" }),
    .params = params,
    .args_size = sizeof(struct rescale),
    .check = check,
    .plan = plan,
    .run = run,
};
