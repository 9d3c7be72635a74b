#include "filters/intensity/even_histogram.h"
#include "filters/intensity/line.h"
#include "filters/measure/finite_sums.h"
#include "filters/skeletons/real_type.h"
#include "histogram_matching.cl.h"

struct matching {
    int64_t bins, points;
    bool above_mean;
};

enum { MOST_POINTS = 255, END_POINTS = 3, PIECE_NUMBERS = 4 };

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct matching, bins), .def = "256", .min = 1, .max = 65536,
      .slider_max = 1024, .help = "Bins of the histograms" },
    { VF_PARAM(INTEGER, struct matching, points), .def = "7", .min = 0, .max = MOST_POINTS,
      .help = "How many evenly spaced quantiles are matched" },
    { VF_PARAM(BOOL, struct matching, above_mean), .def = "true",
      .help = "Take the quantiles of the values from the mean up, which leaves out background" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_scratch(plan, VF_FINITE_SUMS_SCRATCH);
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

/* Values count as spread evenly within a bin. ITK comes from the nearer end, which decides gaps. */
static double quantile(const double *edges, const uint64_t *counts, int64_t bins, double share)
{
    double total = 0, passed = 0;
    for (int64_t bin = 0; bin < bins; bin++)
        total += (double)counts[bin];
    bool falling = share >= 0.5;
    double wanted = total * (falling ? 1 - share : share);
    for (int64_t i = 0; i < bins; i++) {
        int64_t bin = falling ? bins - 1 - i : i;
        double count = (double)counts[bin];
        if (count > 0 && passed + count >= wanted) {
            double near = edges[bin + falling], far = edges[bin + !falling];
            return near + (far - near) * (wanted - passed) / count;
        }
        passed += count;
    }
    return edges[0];
}

/* The least value, the start of the histogram, the quantiles and the greatest value. */
static vf_status find_landmarks(vf_job *job, const struct matching *m, vf_image *image,
                                double *landmarks)
{
    vf_label_sums sums = { 0 };
    if (m->above_mean)
        VF_TRY(vf_finite_sums(job, image, NULL, &sums));
    if (sums.count == 0) {
        VF_TRY(vf_value_range_or_zero(job, image, &sums.min, &sums.max));
        sums.mean = sums.min;
    }
    g_autofree double *edges = g_new(double, m->bins + 1);
    g_autofree uint64_t *counts = g_new(uint64_t, m->bins);
    VF_TRY(vf_even_histogram(job, image, NULL, sums.mean, sums.max, m->bins, edges, counts));
    landmarks[0] = sums.min;
    landmarks[1] = sums.mean;
    for (int64_t i = 1; i <= m->points; i++)
        landmarks[i + 1] = quantile(edges, counts, m->bins, (double)i / (double)(m->points + 1));
    landmarks[m->points + 2] = sums.max;
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct matching *m = args;
    vf_image *in = vf_job_input(job, 0);
    double from[MOST_POINTS + END_POINTS], to[MOST_POINTS + END_POINTS];
    VF_TRY(find_landmarks(job, m, in, from));
    VF_TRY(find_landmarks(job, m, vf_job_input(job, 1), to));

    const vf_shape *shape = vf_image_shape(in);
    vf_type real;
    VF_TRY(vf_job_real_type(job, in, &real));
    int64_t count = m->points + END_POINTS;
    double pieces[MOST_POINTS + END_POINTS][PIECE_NUMBERS];
    for (int64_t i = 0; i < count; i++) {
        bool slopes = i + 1 < count && from[i + 1] > from[i];
        vf_line line = vf_line_through(real, from[i], to[i],
                                       slopes ? (to[i + 1] - to[i]) / (from[i + 1] - from[i]) : 0);
        pieces[i][0] = vf_least_not_below(real, from[i]);
        pieces[i][1] = line.origin;
        pieces[i][2] = line.slope;
        pieces[i][3] = line.offset;
    }
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define_type(program, "REAL", real);
    vf_program_add(program, histogram_matching_cl);
    return VF_LAUNCH(
        program, "map_pieces", vf_program_spans(program, vf_shape_values(shape)), VF_IMAGE_IN(in),
        VF_IMAGE_OUT(vf_job_output(job, 0)), VF_LONG(vf_shape_values(shape)),
        VF_IN(vf_job_numbers(job, real, (double *)pieces, count * PIECE_NUMBERS)), VF_INT(count));
}

const vf_filter vf_filter_histogram_matching = {
    VF_FILTER_ABI,
    .name = "histogram-matching",
    .summary = "Map the values so that their quantiles become those of another image",
    .details = "The map is straight between the least value, the mean, the quantiles and the "
               "greatest value. Only finite values are measured; infinities become the reference's "
               "extremes and NaN stays NaN. A constant image becomes the reference's greatest "
               "value. ITK stretches the first bin down to the least value, so that a quantile "
               "within it can fall below the mean; here it cannot.",
    .reference = "sitk.HistogramMatching(image, reference, bins, points, above_mean)",
    .example = "histogram-matching scan scan points=15",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true },
                       { "reference", VF_IMAGE, "The image to resemble, on any grid",
                         .any_grid = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 values in the reference's range" }),
    .params = params,
    .args_size = sizeof(struct matching),
    .plan = plan,
    .run = run,
};
