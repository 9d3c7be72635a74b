#include "core/base/parallel.h"
#include "core/private/palette.h"
#include "filters/display/chart.h"
#include "filters/dose/figures.h"
#include "filters/dose/sampling.h"
#include "filters/dose/units.h"
#include "filters/measure/label_names.h"

enum { DOSE, STRUCTURES };
enum { FIGURES, CURVE, PLOT };
enum { LABEL, NAME, VOLUME, LEAST, GREATEST, MEAN, FIRST_FIGURE };
enum { USUAL_LEVELS = 1000, MOST_CURVE_ROWS = 5000000 };
enum outside { UNKNOWN, ZERO, SKIP };

/* So little of a structure may lie beyond the dose, and the rest still stands for it. */
static const double NEGLIGIBLE = 1e-3;

/* Less than this is rounding. */
static const double NOTHING = 1e-9;

struct dvh {
    const char *figures;
    double prescription, step;
    enum outside outside;
};

static const vf_param params[] = {
    { VF_PARAM(TEXT, struct dvh, figures),
      .help = "Further columns, such as D2cc,D90%,V20Gy,V95%" },
    { VF_PARAM(REAL, struct dvh, prescription), .min = 1e-30, .max = 1e30,
      .help = "The dose that V95% means 95% of" },
    { VF_PARAM(CHOICE, struct dvh, outside), .def = "unknown",
      .choices = VF_WORDS("unknown", "zero", "skip"),
      .help = "The dose beyond its grid: it makes a structure's figures NaN, counts as 0, or that "
              "part of the structure is left out" },
    { VF_PARAM(REAL, struct dvh, step), .min = 1e-30, .max = 1e30,
      .help = "Between the doses of the curve; else a round one that gives at most 1000 steps" },
    { 0 },
};

struct result {
    GArray *row;
    GArray *curve;               /* the ml at each level, down to 0; empty without figures */
    double outside_ml, whole_ml; /* NaN if it was cut off */
};

struct work {
    const struct dvh *args;
    const vf_grid *grid;
    const vf_dose_field *dose;
    GArray *figures, *structures, *results;
    double first_level, step;
};

static void clear_result(void *data)
{
    struct result *result = data;
    g_clear_pointer(&result->row, g_array_unref);
    g_clear_pointer(&result->curve, g_array_unref);
}

static vf_status check(vf_plan *plan, const void *args)
{
    const struct dvh *d = args;
    g_autoptr(GArray) figures = NULL;
    /* The prescription may come from another node, and have no value yet. */
    return vf_parse_dose_figures(d->figures, 1, &figures, vf_plan_error(plan));
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    if (vf_plan_input(plan, DOSE)->labels)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the first input holds labels; give the dose first, then the structures");
    vf_plan_scratch(plan, sizeof(float));
    vf_plan_output_space(plan, &(vf_space){ VF_ASSUMED_SPACE });
    return vf_plan_output(
        plan, PLOT, &(vf_shape){ vf_grid_make(2, VF_CHART_WIDTH, VF_CHART_HEIGHT, 1), VF_U8, 3 });
}

/* Dividing gives 0.3 where multiplying gives 0.30000000000000004. */
static double dose_of_level(const struct work *w, double level)
{
    return (w->first_level + level) / (1 / w->step);
}

static void append(GArray *numbers, double number)
{
    g_array_append_val(numbers, number);
}

static vf_status measure(void *user, size_t index, vf_error **err)
{
    const struct work *w = user;
    const vf_structure *structure = &g_array_index(w->structures, vf_structure, index);
    struct result *r = &g_array_index(w->results, struct result, index);
    g_auto(vf_dose_bins) bins = { 0 };
    VF_TRY(vf_sample_dose(w->dose, structure, w->grid, &bins, err));
    if (w->args->outside == ZERO && bins.unknown_ml > 0)
        vf_dose_bins_add(&bins, 0, bins.unknown_ml);
    vf_dose_bins_close(&bins);
    const double measured = vf_dose_bins_volume(&bins);
    r->outside_ml = structure->is_cut ? NAN : bins.unknown_ml;
    r->whole_ml = measured + r->outside_ml - (w->args->outside == ZERO ? bins.unknown_ml : 0);
    const bool is_known =
        measured > 0 &&
        (w->args->outside == SKIP ||
         r->outside_ml <= (w->args->outside == ZERO ? 1 + NOTHING : NEGLIGIBLE) * r->whole_ml);

    r->row = g_array_new(FALSE, FALSE, sizeof(double));
    r->curve = g_array_new(FALSE, FALSE, sizeof(double));
    const double volume = w->args->outside == SKIP ? measured : r->whole_ml;
    g_array_append_vals(
        r->row, (double[]){ structure->label, NAN, volume, bins.least, bins.greatest, bins.mean },
        FIRST_FIGURE);
    for (guint i = 0; i < w->figures->len; i++)
        append(r->row, vf_dose_figure_value(&g_array_index(w->figures, vf_dose_figure, i), &bins));
    for (guint i = LEAST; !is_known && i < r->row->len; i++)
        g_array_index(r->row, double, i) = NAN;
    for (double ml = is_known; ml > 0; append(r->curve, ml))
        ml = vf_volume_at_dose(&bins, dose_of_level(w, r->curve->len));
    return VF_OK;
}

static vf_status choose_levels(struct work *w, vf_error **err)
{
    const int64_t *size = w->dose->size;
    double range[2];
    vf_dose_field_range(w->dose, &(vf_region){ .size = { size[0], size[1], size[2] } }, range);
    const double span = fmax(range[1], 0) - fmin(range[0], 0);
    w->step = isnan(w->args->step) ? vf_round_step(span, USUAL_LEVELS) : w->args->step;
    w->first_level = floor(fmin(range[0], 0) / w->step);
    if (span / w->step * w->structures->len > MOST_CURVE_ROWS)
        return vf_fail(err, VF_EUSAGE, "step=%g would give the curves more than %d rows", w->step,
                       MOST_CURVE_ROWS);
    return VF_OK;
}

static vf_status check_inputs(vf_job *job, const GArray *figures)
{
    vf_image *dose = vf_job_input(job, DOSE);
    const vf_space own = vf_image_space(dose), its = vf_image_space(vf_job_input(job, STRUCTURES));
    if (*own.frame_of_reference && *its.frame_of_reference &&
        !g_str_equal(own.frame_of_reference, its.frame_of_reference))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the dose and the structures have different frames of reference, so they "
                       "belong to different scans; move one onto the other with `transform`");
    if (!vf_dose_is_relative(dose))
        return VF_OK;
    for (guint i = 0; i < figures->len; i++) {
        if (g_array_index(figures, vf_dose_figure, i).needs_grays)
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "the dose was stored as relative, not in Gy; leave the unit out, as in "
                           "V20, to mean the image's own values");
    }
    vf_plan_warn(vf_job_plan(job), "the dose was stored as relative, not in Gy");
    return VF_OK;
}

/* Its name, or else its value. */
static char *title_of(const vf_label_set *set, double label)
{
    const char *name = vf_label_name(set, label);
    return *name ? g_strdup(name) : g_strdup_printf("label %.0f", label);
}

static vf_status tell_of_outside(vf_job *job, const struct work *w, const vf_label_set *set)
{
    double whole = 0, outside = 0;
    for (guint i = 0; i < w->results->len; i++) {
        whole += g_array_index(w->results, struct result, i).whole_ml;
        outside += g_array_index(w->results, struct result, i).outside_ml;
    }
    if (whole > 0 && outside >= (1 - NOTHING) * whole)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "no structure lies within the dose's grid, so they belong to different "
                       "scans; move one onto the other with `transform`");
    for (guint i = 0; w->args->outside != SKIP && i < w->results->len; i++) {
        const struct result *r = &g_array_index(w->results, struct result, i);
        g_autofree char *title = title_of(set, g_array_index(r->row, double, LABEL));
        if (isnan(r->outside_ml))
            vf_plan_warn(vf_job_plan(job),
                         "%s was cut off when it was read, so its figures are NaN; read it on a "
                         "larger grid, or give outside=skip",
                         title);
        else if (w->args->outside == UNKNOWN && r->outside_ml > NOTHING * r->whole_ml)
            vf_plan_warn(vf_job_plan(job), "%s: there is no dose for %.2g%% of it, so %s", title,
                         100 * r->outside_ml / r->whole_ml,
                         r->curve->len ? "its figures are those of the rest"
                                       : "its figures are NaN; see outside=");
    }
    return VF_OK;
}

static const char *frame_column(vf_job *job)
{
    return vf_plan_frames(vf_job_plan(job)).count ? "frame" : NULL;
}

static void give_figures(vf_job *job, const struct work *w, const vf_label_set *set)
{
    const bool tells_outside = w->args->outside != UNKNOWN;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add_many(names, "label", "name", "volume_ml", "min", "max", "mean", NULL);
    for (guint i = 0; i < w->figures->len; i++)
        g_strv_builder_add(names, g_array_index(w->figures, vf_dose_figure, i).column);
    if (tells_outside)
        g_strv_builder_add(names, "outside_ml");
    g_strv_builder_add_many(names, frame_column(job), NULL);
    g_auto(GStrv) columns = g_strv_builder_end(names);
    VF_AUTO(vf_table) table = vf_table_new((const char *const *)columns);
    for (guint i = 0; i < w->results->len; i++) {
        const struct result *r = &g_array_index(w->results, struct result, i);
        if (tells_outside)
            append(r->row, r->outside_ml <= NOTHING * r->whole_ml ? 0 : r->outside_ml);
        append(r->row, (double)vf_job_frame(job));
        const double *row = (const double *)(void *)r->row->data;
        vf_table_set_text(table, vf_table_add_row(table, row), NAME,
                          vf_label_name(set, row[LABEL]));
    }
    vf_job_set_output_table(job, FIGURES, table);
}

static vf_status give_curves(vf_job *job, const struct work *w, const vf_label_set *set)
{
    VF_AUTO(vf_table) table = vf_table_new(
        VF_WORDS("label", "name", "dose", "volume_ml", "volume_percent", frame_column(job)));
    const bool is_relative = vf_dose_is_relative(vf_job_input(job, DOSE));
    VF_AUTO(vf_chart) chart =
        vf_chart_new(is_relative ? "Relative dose" : "Dose (Gy)", "Volume (%)");
    for (guint i = 0; i < w->results->len; i++) {
        const struct result *r = &g_array_index(w->results, struct result, i);
        const double label = g_array_index(r->row, double, LABEL);
        const double *ml = (const double *)(void *)r->curve->data;
        const vf_label *entry = vf_find_label(set, label);
        g_autofree char *title = title_of(set, label);
        if (r->curve->len > 0)
            vf_chart_start_line(
                chart, title, entry && entry->has_colour ? entry->colour : vf_label_colour(label));
        for (guint level = 0; level < r->curve->len; level++) {
            const double dose = dose_of_level(w, level), percent = ml[level] / ml[0] * 100;
            const double row[] = {
                label, NAN, dose, ml[level], percent, (double)vf_job_frame(job)
            };
            vf_table_set_text(table, vf_table_add_row(table, row), NAME, vf_label_name(set, label));
            vf_chart_add_point(chart, dose, percent);
        }
    }
    vf_job_set_output_table(job, CURVE, table);
    vf_image *plot = vf_job_output(job, PLOT);
    void *pixels = NULL;
    vf_image_set_meta(plot, "display_inverted", NULL);
    VF_TRY(vf_image_write(plot, &pixels, vf_job_error(job)));
    vf_chart_draw(chart, pixels);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct dvh *d = args;
    vf_error **err = vf_job_error(job);
    vf_image *labels = vf_job_input(job, STRUCTURES);
    g_autoptr(GArray) figures = NULL, structures = NULL;
    g_auto(vf_dose_field) dose = { 0 };
    VF_TRY(vf_parse_dose_figures(d->figures, d->prescription, &figures, err));
    VF_TRY(check_inputs(job, figures));
    VF_TRY(vf_list_structures(labels, &structures, err));
    VF_TRY(vf_dose_field_load(vf_job_input(job, DOSE), &dose, err));

    g_autoptr(GArray) results = g_array_new(FALSE, TRUE, sizeof(struct result));
    g_array_set_clear_func(g_array_set_size(results, structures->len), clear_result);
    struct work work = { d, &vf_image_shape(labels)->grid, &dose, figures, structures, results };
    VF_TRY(choose_levels(&work, err));
    VF_TRY(vf_parallel_try(structures->len, measure, &work, err));
    VF_TRY(tell_of_outside(job, &work, vf_image_label_set(labels)));
    give_figures(job, &work, vf_image_label_set(labels));
    return give_curves(job, &work, vf_image_label_set(labels));
}

const vf_filter vf_filter_dvh = {
    VF_FILTER_ABI,
    .name = "dvh",
    .summary = "Measure the dose in each structure: dose-volume histograms and their figures",
    .details = "The columns are label, name, volume_ml, min, max, mean, d99, d98, d95, d50, d5, d2 "
               "and d1, then those that the keys add, and frame for 4D data. d95 is the greatest "
               "dose that 95% of the volume gets. Structures that come straight from a structure "
               "set are measured within their contours, and others in their voxels. They may "
               "overlap, and lie on another grid than the dose, which is interpolated linearly. "
               "An empty structure has NaN for its doses, and so has one that reaches beyond the "
               "dose's grid.",
    .reference = "closed forms for spheres, cones and cylinders; for voxels, NumPy's quantile with "
                 "method=\"inverted_cdf\", from the top",
    .example = "dvh scan mask figures=D2cc,V20Gy",
    .inputs = VF_PORTS({ "dose", VF_IMAGE, "A dose, in Gy", .scalar = true },
                       { "structures", VF_IMAGE, "Whole numbers that name regions",
                         .any_grid = true, .scalar = true, .by_region = true, .layers = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "A row per structure" },
                        { "curve", VF_TABLE,
                          "label, name, dose, and the volume_ml and volume_percent that get it" },
                        { "plot", VF_IMAGE, "An RGB picture of the curves" }),
    .params = params,
    .args_size = sizeof(struct dvh),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan,
    .run = run,
};
