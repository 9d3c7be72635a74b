#include "core/private/callee.h"
#include "filters/intensity/line.h"
#include "filters/measure/finite_sums.h"
#include "filters/measure/label_percentiles.h"
#include "filters/skeletons/real_type.h"

struct normalize {
    vf_numbers percentiles;
};

static const vf_param params[] = {
    { VF_PARAM(REALS, struct normalize, percentiles), .min = 0, .max = 100,
      .help = "The two percentiles that become 0 and 1; without them, the z-score" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const vf_numbers *percents = &((const struct normalize *)args)->percentiles;
    if (percents->count && (percents->count != 2 || percents->value[0] >= percents->value[1]))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "percentiles takes a low and then a high value, such as 1,99");
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_scratch(plan, VF_FINITE_SUMS_SCRATCH);
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

/* The value that becomes 0, and the difference that becomes 1. Either may be NaN. */
static vf_status measure(vf_job *job, const vf_numbers *percents, double *zero, double *unit)
{
    vf_image *in = vf_job_input(job, 0), *mask = vf_job_input(job, 1);
    if (percents->count) {
        vf_label_index index;
        const double *ends = NULL;
        VF_TRY(vf_index_mask(job, mask, &index));
        VF_TRY(vf_percentiles_by_label(job, in, &index, percents, &ends));
        if (!isfinite(ends[0]) || !isfinite(ends[1])) {
            VF_TRY(vf_index_only_finite(job, in, &index));
            VF_TRY(vf_percentiles_by_label(job, in, &index, percents, &ends));
        }
        *zero = ends[0];
        *unit = ends[1] - ends[0];
    } else {
        vf_label_sums sums;
        VF_TRY(vf_finite_sums(job, in, mask, &sums));
        *zero = sums.count > 0 ? sums.mean : NAN;
        *unit = sqrt(sums.variance);
    }
    return VF_OK;
}

/* Without a scale, only a constant image has a right result, which is 0. */
static vf_status measure_constant(vf_job *job, const vf_numbers *percents, double *zero)
{
    double least = 0, greatest = 0;
    VF_TRY(vf_value_range_or_zero(job, vf_job_input(job, 0), &least, &greatest));
    if (least < greatest && !isfinite(*zero))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the mask holds no finite value to normalize by; check whether it is empty, "
                       "or leave it out");
    if (least < greatest)
        return vf_fail(vf_job_error(job), VF_EDATA, "%s",
                       percents->count
                           ? "the two percentiles are equal, so they give no scale; take them "
                             "farther apart, or give a mask that leaves out the background"
                           : "the measured values have no spread, so they give no scale; measure "
                             "in a larger mask");
    vf_plan_warn(vf_job_plan(job), "the image is constant, so it becomes 0");
    *zero = least;
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const vf_numbers *percents = &((const struct normalize *)args)->percentiles;
    vf_image *in = vf_job_input(job, 0), *out = NULL;
    double zero = 0, unit = 0;
    VF_TRY(measure(job, percents, &zero, &unit));
    if (!isfinite(zero) || !isnormal(unit)) {
        VF_TRY(measure_constant(job, percents, &zero));
        unit = 1;
    }

    vf_type real = VF_F32;
    VF_TRY(vf_job_real_type(job, in, &real));
    vf_line line = vf_line_through(real, zero, 0, 1 / unit);
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(math), VF_IMAGES(in),
                            VF_SETTINGS({ "expr", "(a - origin) * slope + offset" },
                                        { "origin", .number = line.origin },
                                        { "slope", .number = line.slope },
                                        { "offset", .number = line.offset }),
                            &out));
    vf_job_set_output(job, 0, out);
    return VF_OK;
}

const vf_filter vf_filter_normalize = {
    VF_FILTER_ABI,
    .name = "normalize",
    .summary = "Shift and scale to z-scores, or so that two percentiles become 0 and 1",
    .details =
        "Each component is measured by itself, inside the mask if there is one. All voxels "
        "are then mapped and none is clipped; add `mask` or `clamp` for that. The z-score "
        "uses the finite values and n - 1; percentiles are exact and leave out NaN, and "
        "infinities too if they would be one. A constant image becomes 0. Otherwise an empty "
        "mask, or measured values without spread, are refused. "
        "What it measures, it measures in each frame of 4D data alone.",
    .reference = "sitk.Normalize; NumPy's mean, std and nanpercentile",
    .example = "normalize scan mask percentiles=1,99",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image", .by_region = true },
                       { "mask", VF_IMAGE, "Where to measure", .optional = true, .scalar = true,
                         .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 values" }),
    .params = params,
    .args_size = sizeof(struct normalize),
    .flags = VF_EACH_COMPONENT,
    .check = check,
    .plan = plan,
    .run = run,
};
