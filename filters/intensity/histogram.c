#include "core/private/builtin.h"
#include "filters/intensity/even_histogram.h"
#include "filters/measure/finite_sums.h"
#include "filters/skeletons/reduction.h"

struct histogram {
    int64_t bins;
    double lower, upper;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct histogram, bins), .def = "256", .min = 1, .max = 1 << 20,
      .slider_max = 1024, .help = "Bins of equal width" },
    { VF_PARAM(REAL, struct histogram, lower),
      .help = "Where the first bin starts; by default at the least value" },
    { VF_PARAM(REAL, struct histogram, upper),
      .help = "Where the last bin ends; by default at the greatest value" },
    { 0 },
};

static vf_table *columns(const vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    bool has_frames = vf_plan_frames(plan).count > 0;
    return vf_table_new(VF_WORDS("lower", "upper", "count", has_frames ? "frame" : NULL));
}

static vf_status check(vf_plan *plan, const void *args)
{
    vf_plan_columns(plan, columns);
    const struct histogram *h = args;
    return isnan(h->lower) ? VF_OK : vf_check_bounds(plan, "lower", h->lower, "upper", h->upper);
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    const vf_shape *mask = vf_plan_input(plan, 1);
    vf_plan_scratch(plan, mask ? VF_FINITE_SUMS_SCRATCH + vf_type_is_float(mask->type) : 0);
    return VF_OK;
}

/* Fills in the bounds that are NaN. */
static vf_status choose_range(vf_job *job, double *lower, double *upper)
{
    vf_image *in = vf_job_input(job, 0), *mask = vf_job_input(job, 1);
    vf_label_sums found = { .count = 1 };
    if (mask)
        VF_TRY(vf_finite_sums(job, in, mask, &found));
    else
        VF_TRY(vf_value_range(job, in, &found.min, &found.max));
    if (found.count == 0 || found.min > found.max)
        found = (vf_label_sums){ .min = 0, .max = 1 };
    if (isnan(*lower))
        *lower = fmin(found.min, *upper);
    if (isnan(*upper))
        *upper = fmax(found.max, *lower);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    struct histogram h = *(const struct histogram *)args;
    if (isnan(h.lower) || isnan(h.upper))
        VF_TRY(choose_range(job, &h.lower, &h.upper));
    double margin = h.lower == h.upper ? 0.5 : 0;
    g_autofree double *edges = g_new(double, h.bins + 1);
    g_autofree uint64_t *counts = g_new(uint64_t, h.bins);
    vf_label_index inside = { vf_job_input(job, 1) };
    if (inside.image && vf_type_is_float(vf_image_shape(inside.image)->type))
        VF_TRY(vf_index_mask(job, inside.image, &inside));
    VF_TRY(vf_even_histogram(job, vf_job_input(job, 0), inside.image, h.lower - margin,
                             h.upper + margin, h.bins, edges, counts));

    VF_AUTO(vf_table) table = columns(vf_job_plan(job), args);
    for (int64_t bin = 0; bin < h.bins; bin++)
        vf_table_add_row(table, (double[]){ edges[bin], edges[bin + 1], (double)counts[bin],
                                            (double)vf_job_frame(job) });
    vf_job_set_output_table(job, 0, table);
    return VF_OK;
}

const vf_filter vf_filter_histogram = {
    VF_FILTER_ABI,
    .name = "histogram",
    .summary = "Count the values in bins of equal width",
    .details = "The columns are lower, upper and count, and frame for 4D data. A bin holds its "
               "lower edge, and the last its upper edge too. NaN and infinities are not counted. A "
               "range of one value is widened by 0.5 each way, and an empty mask has the range 0 "
               "to 1. "
               "What it measures, it measures in each frame of 4D data alone.",
    .reference = "numpy.histogram",
    .example = "histogram scan mask bins=64",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true, .by_region = true },
                       { "mask", VF_IMAGE, "Where to count", .optional = true, .scalar = true,
                         .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "A row per bin" }),
    .params = params,
    .args_size = sizeof(struct histogram),
    .check = check,
    .plan = plan,
    .run = run,
};
