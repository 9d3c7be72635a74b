#include "core/private/builtin.h"
#include "filters/segmentation/otsu_levels.h"
#include "multi_otsu.cl.h"

enum { MOST_CLASSES = 32 };

struct multi_otsu {
    int64_t classes, bins;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct multi_otsu, classes), .def = "3", .min = 2, .max = MOST_CLASSES,
      .slider_max = 8, .help = "How many classes to tell apart" },
    { VF_PARAM(INTEGER, struct multi_otsu, bins), .def = "256", .min = 2, .max = 4096,
      .slider_max = 1024, .help = "Bins of the histogram" },
    { 0 },
};

static vf_table *columns(const vf_plan *plan, const void *args)
{
    const struct multi_otsu *m = args;
    g_auto(GStrv) names = g_new0(char *, m->classes + 1);
    for (int i = 0; i < m->classes - 1; i++)
        names[i] = g_strdup_printf("threshold%d", i + 1);
    if (vf_plan_frames(plan).count > 0)
        names[m->classes - 1] = g_strdup("frame");
    return vf_table_new((const char *const *)names);
}

static vf_status check(vf_plan *plan, const void *args)
{
    vf_plan_columns(plan, columns);
    const struct multi_otsu *m = args;
    return vf_check_bounds(plan, "classes", (double)m->classes, "bins", (double)m->bins);
}

static vf_status classify(vf_job *job, const double *levels, int64_t level_count, vf_image *out)
{
    /* Each class starts at a value of the image's own type, so the comparison is exact. */
    vf_image *in = vf_job_input(job, 0);
    const vf_shape *shape = vf_image_shape(in);
    double firsts[MOST_CLASSES];
    int used = 0;
    for (int64_t i = 0; i < level_count; i++) {
        firsts[used] = vf_least_not_below(shape->type, nextafter(levels[i], INFINITY));
        used += firsts[used] <= vf_type_max(shape->type);
    }
    int64_t count = vf_shape_values(shape);
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_add(program, multi_otsu_cl);
    return VF_LAUNCH(program, "classify", vf_program_spans(program, count), VF_IMAGE_IN(in),
                     VF_IMAGE_OUT(out), VF_LONG(count),
                     VF_IN(used ? vf_job_numbers(job, shape->type, firsts, used) : NULL),
                     VF_INT(used));
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_output_like_input(plan, 0, VF_U8, true);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct multi_otsu *m = args;
    double levels[MOST_CLASSES]; /* and then the frame */
    VF_TRY(vf_otsu_levels(job, vf_job_input(job, 0), m->bins, m->classes, levels));

    levels[m->classes - 1] = (double)vf_job_frame(job);
    VF_AUTO(vf_table) table = columns(vf_job_plan(job), args);
    vf_table_add_row(table, levels);
    vf_job_set_output_table(job, 1, table);
    VF_FOR_EACH_PART(part, job, vf_job_input(job, 0)) {
        vf_image *classes = NULL;
        VF_TRY(vf_part_of(job, part, vf_job_output(job, 0), &classes));
        VF_TRY(classify(part, levels, m->classes - 1, classes));
        VF_TRY(vf_job_paste(part, classes, vf_job_output(job, 0)));
    }
    return VF_OK;
}

const vf_filter vf_filter_multi_otsu = {
    VF_FILTER_ABI,
    .name = "multi-otsu",
    .summary = "Sort values into classes by Otsu's thresholds",
    .details = "Classes count from 0, the darkest; a value on a threshold is in the class below. "
               "The bins span the finite values. NaN, and all of a constant image, is class 0.",
    .reference = "sitk.OtsuMultipleThresholds(image, classes - 1, 0, bins) on a float64 copy",
    .example = "multi-otsu scan classes=4",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "uint8 labels" },
                        { "levels", VF_TABLE, "One row with `threshold1`, `threshold2`, ..." }),
    .params = params,
    .args_size = sizeof(struct multi_otsu),
    .check = check,
    .plan = plan,
    .run = run,
};
