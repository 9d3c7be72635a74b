#include "core/private/builtin.h"
#include "core/private/callee.h"
#include "filters/segmentation/otsu_levels.h"

struct otsu {
    int64_t bins;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct otsu, bins), .def = "256", .min = 2, .max = 65536,
      .slider_max = 1024, .help = "Bins of the histogram" },
    { 0 },
};

static vf_table *columns(const vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    bool has_frames = vf_plan_frames(plan).count > 0;
    return vf_table_new(VF_WORDS("threshold", has_frames ? "frame" : NULL));
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_columns(plan, columns);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *in = vf_job_input(job, 0), *bright = NULL;
    double level = 0;
    VF_TRY(vf_otsu_levels(job, in, ((const struct otsu *)args)->bins, 2, &level));
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(threshold), VF_IMAGES(in),
                            VF_SETTINGS({ "lower", .number = nextafter(level, INFINITY) }),
                            &bright));
    vf_job_set_output(job, 0, bright);
    VF_AUTO(vf_table) table = columns(vf_job_plan(job), args);
    vf_table_add_row(table, (double[]){ level, (double)vf_job_frame(job) });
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
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask of the values above the threshold" },
                        { "level", VF_TABLE, "One row with the column `threshold`" }),
    .params = params,
    .args_size = sizeof(struct otsu),
    .check = check,
    .plan = vf_plan_mask,
    .run = run,
};
