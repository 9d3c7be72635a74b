#include "core/private/builtin.h"
#include "filters/measure/label_layers.h"
#include "filters/measure/label_names.h"
#include "filters/measure/label_percentiles.h"
#include "filters/measure/label_places.h"
#include "filters/measure/label_sums.h"

struct stats {
    bool centroid, box;
    vf_numbers percentiles;
};

static const vf_param params[] = {
    { VF_PARAM(BOOL, struct stats, centroid), .def = "false",
      .help = "Add centroid_x, centroid_y and centroid_z: the mean place in LPS mm" },
    { VF_PARAM(BOOL, struct stats, box), .def = "false",
      .help = "Add box_start_x to box_start_z and box_size_x to box_size_z, in voxels" },
    { VF_PARAM(REALS, struct stats, percentiles), .min = 0, .max = 100,
      .help = "Add a column for each: p50 for 50, and p99_5 for 99.5" },
    { 0 },
};

enum { COLUMNS_WITH_FRAME = 9, MOST_COLUMNS = 18 + VF_MAX_NUMBERS };

static char *percentile_name(double percent)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%.10g", percent);
    return g_strconcat("p", g_strdelimit(number, ".-", '_'), NULL);
}

static vf_table *columns(const vf_plan *plan, const void *args)
{
    const struct stats *s = args;
    bool has_frames = vf_plan_frames(plan).count > 0;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add_many(names, "label", "count", "volume_ml", "mean", "std", "min", "max",
                            "sum", has_frames ? "frame" : NULL, NULL);
    if (s->centroid)
        g_strv_builder_add_many(names, "centroid_x", "centroid_y", "centroid_z", NULL);
    if (s->box)
        g_strv_builder_add_many(names, "box_start_x", "box_start_y", "box_start_z", "box_size_x",
                                "box_size_y", "box_size_z", NULL);
    for (int i = 0; i < s->percentiles.count; i++) {
        g_autofree char *name = percentile_name(s->percentiles.value[i]);
        g_strv_builder_add(names, name);
    }
    g_auto(GStrv) list = g_strv_builder_end(names);
    return vf_table_new((const char *const *)list);
}

static vf_status check(vf_plan *plan, const void *args)
{
    vf_plan_columns(plan, columns);
    const vf_numbers *percents = &((const struct stats *)args)->percentiles;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < percents->count; i++) {
        if (!g_hash_table_add(names, percentile_name(percents->value[i])))
            return vf_fail(vf_plan_error(plan), VF_EUSAGE, "percentiles has %.10g twice",
                           percents->value[i]);
    }
    return VF_OK;
}

/* Returns the cell after those that it filled. */
static double *fill_place(const struct stats *s, const vf_grid *grid, const vf_label_place *place,
                          double *cell)
{
    if (s->centroid) {
        vf_affine to_world = vf_grid_index_to_world(grid);
        vf_affine_apply(&to_world, place->centroid, cell);
        cell += 3;
    }
    for (int i = 0; s->box && i < 6; i++)
        *cell++ = (double)(i < 3 ? place->start[i] : place->size[i - 3]);
    return cell;
}

/* Without this row, nothing would tell that a mask's volume has fallen to 0. */
static void add_empty_frame(vf_table *table, int64_t frame)
{
    double row[MOST_COLUMNS] = { 1, 0, 0, NAN, NAN, NAN, NAN, 0, (double)frame };
    for (int column = COLUMNS_WITH_FRAME; column < MOST_COLUMNS; column++)
        row[column] = NAN;
    vf_table_add_row(table, row);
}

/* Appends a row of numbers for each label that has voxels. */
static vf_status measure(vf_job *job, const struct stats *s, const vf_label_index *index,
                         GArray *rows)
{
    vf_image *image = vf_job_input(job, 0);
    const vf_grid *grid = &vf_image_shape(image)->grid;
    const vf_label_sums *all_sums = NULL;
    const vf_label_place *places = NULL;
    const double *percentiles = NULL;
    VF_TRY(vf_sum_by_label(job, image, index, &all_sums));
    if (s->centroid || s->box)
        VF_TRY(vf_locate_labels(job, index, grid->size, &places));
    if (s->percentiles.count)
        VF_TRY(vf_percentiles_by_label(job, image, index, &s->percentiles, &percentiles));

    bool has_frames = vf_plan_frames(vf_job_plan(job)).count > 0;
    double voxel_ml = vf_grid_voxel_volume(grid) / 1000;
    for (int64_t slot = 0; slot < index->slots; slot++) {
        const vf_label_sums *sums = &all_sums[slot];
        if (sums->count == 0)
            continue;
        double row[MOST_COLUMNS] = { vf_label_of_slot(index, slot),
                                     sums->count,
                                     sums->count * voxel_ml,
                                     sums->mean,
                                     sqrt(sums->variance),
                                     sums->min,
                                     sums->max,
                                     sums->sum,
                                     (double)vf_job_frame(job) };
        double *cell = row + COLUMNS_WITH_FRAME - !has_frames;
        if (places)
            cell = fill_place(s, grid, &places[slot], cell);
        for (int i = 0; percentiles && i < s->percentiles.count; i++)
            *cell++ = isnan(sums->max) ? NAN : percentiles[slot * s->percentiles.count + i];
        g_array_append_vals(rows, row, 1);
    }
    return VF_OK;
}

static vf_status measure_layers(vf_job *job, const struct stats *s, vf_image *labels, GArray *rows)
{
    g_auto(vf_label_layers) layers = { 0 };
    VF_TRY(vf_split_layers(job, labels, &layers));
    for (int layer = 0; layer < layers.count; layer++)
        VF_TRY(measure(job, s, &layers.indices[layer], rows));
    g_array_sort(rows, vf_compare_doubles);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *labels = vf_job_input(job, 1);
    VF_AUTO(vf_table) table = columns(vf_job_plan(job), args);
    size_t width = vf_table_column_count(table);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, (guint)(width * sizeof(double)));
    if (labels && vf_image_has_layers(labels)) {
        VF_TRY(measure_layers(job, args, labels, rows));
    } else {
        vf_label_index index;
        VF_TRY(labels ? vf_index_labels(job, labels, &index) : vf_index_mask(job, NULL, &index));
        VF_TRY(measure(job, args, &index, rows));
    }
    for (size_t row = 0; row < rows->len; row++)
        vf_table_add_row(table, &g_array_index(rows, double, row *width));
    /* Wider labels may number objects, and a row would then count as one. */
    if (vf_plan_frames(vf_job_plan(job)).count > 0 && labels && rows->len == 0 &&
        vf_image_shape(labels)->type == VF_U8)
        add_empty_frame(table, vf_job_frame(job));
    vf_job_set_table_of_labels(job, table, labels ? vf_image_label_set(labels) : NULL);
    return VF_OK;
}

const vf_filter vf_filter_stats = {
    VF_FILTER_ABI,
    .name = "stats",
    .summary = "Measure an image, as a whole or per label",
    .details = "The columns are label, count, volume_ml, mean, std, min, max and sum, then frame "
               "for 4D data, then those that the keys add. Named labels have name after label. "
               "std uses n - 1. Label 0 has no row; "
               "without labels the whole image is label 1. A frame whose uint8 mask is empty has a "
               "row for label 1, with 0 for count, volume_ml and sum, and NaN for the rest. The "
               "centroid is not weighted by the "
               "values. Percentiles are exact, and interpolate between the two nearest values. One "
               "NaN makes all that depends on a label's values NaN. A 2D image counts as 1 mm "
               "thick unless its header says otherwise.",
    .reference = "NumPy in float64, with numpy.percentile; sitk.LabelShapeStatisticsImageFilter "
                 "for the centroid and the box",
    .example = "stats scan mask centroid=true percentiles=5,50,95",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "The values to measure", .scalar = true, .by_region = true },
                 { "labels", VF_IMAGE, "Whole numbers that name regions", .optional = true,
                   .scalar = true, .by_region = true, .layers = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "A row per label" }),
    .params = params,
    .args_size = sizeof(struct stats),
    .check = check,
    .run = run,
};
