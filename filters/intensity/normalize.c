#include "filters/intensity/line.h"
#include "filters/measure/finite_sums.h"
#include "filters/measure/label_percentiles.h"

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

static vf_status run(vf_job *job, const void *args)
{
    vf_image *in = vf_job_input(job, 0), *out = NULL;
    double zero = 0, unit = 0;
    VF_TRY(measure(job, &((const struct normalize *)args)->percentiles, &zero, &unit));
    if (!isfinite(zero))
        vf_plan_warn(vf_job_plan(job), "there is no finite value to normalize by, so the values "
                                       "stay as they are; is the mask empty?");
    else if (!isnormal(unit))
        vf_plan_warn(vf_job_plan(job),
                     "the values have no finite spread, so they are only shifted");

    vf_line line = vf_line_through(vf_real_type_for(vf_image_shape(in)->type),
                                   isfinite(zero) ? zero : 0, 0, isnormal(unit) ? 1 / unit : 1);
    VF_TRY(vf_job_call(job, "math", VF_IMAGES(in),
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
    .details = "Each component is measured by itself, inside the mask if there is one. All voxels "
               "are then mapped and none is clipped; add `mask` or `clamp` for that. The z-score "
               "uses the finite values and n - 1; percentiles are exact and leave out NaN. Values "
               "without spread are only shifted, and an empty mask changes nothing; both warn. "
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
