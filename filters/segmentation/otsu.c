#include "filters/segmentation/itk_histogram.h"

struct otsu {
    int64_t bins;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct otsu, bins), .def = "256", .min = 2, .max = 65536,
      .slider_max = 1024, .help = "Bins of the histogram" },
    { 0 },
};

/* The last dark bin of the first split with the most variance between its two sides. */
static int64_t best_split(const uint64_t *counts, const double *edges, int64_t bins)
{
    long double total = 0, total_sum = 0, dark = 0, dark_sum = 0, most = -1;
    for (int64_t bin = 0; bin < bins; bin++) {
        total += counts[bin];
        total_sum += counts[bin] * ((edges[bin] + edges[bin + 1]) / 2.0L - edges[0]);
    }
    int64_t best = 0;
    for (int64_t bin = 0; bin < bins - 1; bin++) {
        dark += counts[bin];
        dark_sum += counts[bin] * ((edges[bin] + edges[bin + 1]) / 2.0L - edges[0]);
        if (dark == 0 || dark == total)
            continue;
        long double gap = dark_sum / dark - (total_sum - dark_sum) / (total - dark);
        long double variance = dark * (total - dark) * gap * gap;
        if (variance > most) {
            most = variance;
            best = bin;
        }
    }
    return best;
}

static vf_status run(vf_job *job, const void *args)
{
    int64_t bins = ((const struct otsu *)args)->bins;
    vf_image *in = vf_job_input(job, 0), *bright = NULL;
    g_autofree double *edges = g_new(double, bins + 1);
    g_autofree uint64_t *counts = g_new(uint64_t, bins);
    VF_TRY(vf_itk_histogram(job, in, bins, edges, counts));
    double level = edges[best_split(counts, edges, bins) + 1];

    VF_TRY(vf_job_call(job, "threshold", VF_IMAGES(in),
                       VF_SETTINGS({ "lower", .number = nextafter(level, INFINITY) }), &bright));
    vf_job_set_output(job, 0, bright);
    VF_AUTO(vf_table) table = vf_table_new(VF_WORDS("threshold"));
    vf_table_add_row(table, &level);
    vf_job_set_output_table(job, 1, table);
    return VF_OK;
}

const vf_filter vf_filter_otsu = {
    VF_FILTER_ABI,
    .name = "otsu",
    .summary = "Mark the bright side of Otsu's threshold",
    .details = "The bins span the finite values, for every pixel type; ITK does so only for types "
               "wider than 8 bits. A constant image gives an empty mask.",
    .reference = "sitk.OtsuThreshold(image, 0, 1, bins) on a float64 copy",
    .example = "otsu scan",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask of the values above the threshold" },
                        { "level", VF_TABLE, "One row with the column `threshold`" }),
    .params = params,
    .args_size = sizeof(struct otsu),
    .plan = vf_plan_mask,
    .run = run,
};
