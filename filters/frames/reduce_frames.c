#include "filters/frames/frame_median.h"
#include "filters/frames/frame_range.h"
#include "filters/measure/label_names.h"
#include "reduce_frames.cl.h"

enum method { MEAN, MAXIMUM, DEVIATION, MINIMUM, SUM, MEDIAN };

struct reduce_frames {
    enum method method;
    int64_t first, last;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct reduce_frames, method), .def = "mean",
      .choices = VF_WORDS("mean", "max", "std", "min", "sum", "median"),
      .help = "What to compute at each voxel" },
    { VF_PARAM(INTEGER, struct reduce_frames, first), .def = "0",
      .help = "The first frame, from 0" },
    { VF_PARAM(INTEGER, struct reduce_frames, last), .def = "-1",
      .help = "The last frame, inclusive; -1 is the end" },
    { 0 },
};

struct totals {
    vf_image *sums, *spreads;
    GPtrArray *frames; /* only a median keeps them */
    int64_t seen;
};

static void free_totals(void *data)
{
    struct totals *totals = data;
    vf_image_unref(totals->sums);
    vf_image_unref(totals->spreads);
    g_ptr_array_unref(totals->frames);
    g_free(totals);
}

static bool is_extreme(enum method method)
{
    return method == MAXIMUM || method == MINIMUM;
}

static vf_status check(vf_plan *plan, const void *args)
{
    const struct reduce_frames *r = args;
    return vf_check_frame_range(plan, r->first, r->last, false);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    enum method method = ((const struct reduce_frames *)args)->method;
    vf_plan_scratch(plan, method == DEVIATION ? 16 : is_extreme(method) ? 0 : 8);
    return is_extreme(method) ? vf_plan_same(plan, args)
                              : vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_type real_type(const vf_job *job)
{
    return vf_job_device_info(job)->fp64 ? VF_F64 : VF_F32;
}

static vf_status start_totals(vf_job *job, enum method method)
{
    struct totals *totals = g_new0(struct totals, 1);
    totals->frames = g_ptr_array_new_with_free_func((GDestroyNotify)vf_image_unref);
    vf_plan_set_state(vf_job_plan(job), totals, free_totals);
    vf_shape shape = *vf_image_shape(vf_job_input(job, 0));
    shape.type = real_type(job);
    if (!is_extreme(method) && method != MEDIAN)
        VF_TRY(vf_image_new(&shape, &totals->sums, vf_job_error(job)));
    return method == DEVIATION ? vf_image_new(&shape, &totals->spreads, vf_job_error(job)) : VF_OK;
}

static vf_program *make_program(vf_job *job, enum method method)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "IN", vf_plan_input(vf_job_plan(job), 0)->type);
    vf_program_define_type(program, "REAL", real_type(job));
    vf_program_define(program, "IS_MAX", method == MAXIMUM);
    vf_program_define(program, "IS_MIN", method == MINIMUM);
    vf_program_define(program, "IS_STD", method == DEVIATION);
    vf_program_add(program, reduce_frames_cl);
    return program;
}

static vf_status run(vf_job *job, const void *args)
{
    enum method method = ((const struct reduce_frames *)args)->method;
    if (vf_job_is_first_frame(job))
        VF_TRY(start_totals(job, method));
    struct totals *totals = vf_plan_state(vf_job_plan(job));
    totals->seen++;

    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    if (!vf_label_set_equals(vf_image_label_set(in), vf_image_label_set(out)))
        vf_forget_label_names(out);
    if (method == MEDIAN) {
        g_ptr_array_add(totals->frames, vf_image_ref(in));
        return VF_OK;
    }
    vf_program *program = make_program(job, method);
    int64_t count = vf_shape_values(vf_image_shape(in));
    return VF_LAUNCH(program, "add_frame", vf_program_spans(program, count), VF_IMAGE_IN(in),
                     VF_INOUT(vf_image_buffer(totals->sums)),
                     VF_INOUT(vf_image_buffer(totals->spreads)),
                     VF_INOUT(is_extreme(method) ? vf_image_buffer(out) : NULL), VF_LONG(count),
                     VF_LONG(totals->seen));
}

static vf_status finish(vf_job *job, const void *args)
{
    enum method method = ((const struct reduce_frames *)args)->method;
    const struct totals *totals = vf_plan_state(vf_job_plan(job));
    if (method == MEDIAN) {
        VF_TRY(vf_frame_median(job, totals->frames, vf_job_output(job, 0)));
    } else if (!is_extreme(method)) {
        vf_program *program = make_program(job, method);
        vf_image *out = vf_job_output(job, 0);
        int64_t count = vf_shape_values(vf_image_shape(out));
        VF_TRY(VF_LAUNCH(program, "conclude", vf_program_spans(program, count),
                         VF_IMAGE_IN(method == DEVIATION ? totals->spreads : totals->sums),
                         VF_OUT(vf_image_buffer(out)), VF_LONG(count),
                         VF_LONG(method == SUM ? 1 : totals->seen)));
    }
    vf_plan_set_state(vf_job_plan(job), NULL, NULL);
    return VF_OK;
}

const vf_filter vf_filter_reduce_frames = {
    VF_FILTER_ABI,
    .name = "reduce-frames",
    .summary = "Take the mean, median, sum, deviation or an extreme over frames",
    .details = "The result has no fourth axis, so it combines with every frame of another input. "
               "std uses n - 1. Only median holds all its frames in memory.",
    .reference = "numpy.mean, max, std(ddof=1), min, sum or median along the fourth axis",
    .example = "reduce-frames scan method=mean first=0 last=-1",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Frames" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32, or for max and min the input's type" }),
    .params = params,
    .args_size = sizeof(struct reduce_frames),
    .flags = VF_GATHERS_FRAMES,
    .check = check,
    .plan = plan,
    .run = run,
    .finish = finish,
    .label_set = vf_keep_label_set,
};
