#include "filters/measure/label_sums.h"

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *image = vf_job_input(job, 0), *labels = vf_job_input(job, 1);
    vf_label_index index = { .first = 1, .slots = 1 };
    const vf_label_sums *sums = NULL;
    if (labels)
        VF_TRY(vf_index_labels(job, labels, &index));
    VF_TRY(vf_sum_by_label(job, image, &index, &sums));

    bool has_frames = vf_plan_frames(vf_job_plan(job)).count > 0;
    VF_AUTO(vf_table) table =
        vf_table_new(VF_WORDS("label", "count", "volume_ml", "mean", "std", "min", "max", "sum",
                              has_frames ? "frame" : NULL));
    double voxel_ml = vf_grid_voxel_volume(&vf_image_shape(image)->grid) / 1000;
    for (int64_t slot = 0; slot < index.slots; slot++) {
        const vf_label_sums *s = &sums[slot];
        if (s->count > 0)
            vf_table_add_row(table,
                             (double[]){ vf_label_of_slot(&index, slot), s->count,
                                         s->count * voxel_ml, s->mean, sqrt(s->variance), s->min,
                                         s->max, s->sum, (double)vf_job_frame(job) });
    }
    vf_job_set_output_table(job, 0, table);
    return VF_OK;
}

const vf_filter vf_filter_stats = {
    VF_FILTER_ABI,
    .name = "stats",
    .summary = "Measure an image, as a whole or per label",
    .details = "The columns are label, count, volume_ml, mean, std, min, max and sum, and frame "
               "for 4D data. "
               "std uses n - 1. Label 0 has no row; without labels the whole image is label 1. "
               "A 2D image counts as 1 mm thick unless its header says otherwise.",
    .reference = "NumPy in float64",
    .example = "stats scan mask",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "The values to measure", .scalar = true },
                       { "labels", VF_IMAGE, "Whole numbers that name regions", .optional = true,
                         .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "A row per label" }),
    .run = run,
};
