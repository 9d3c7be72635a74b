#include "core/private/motion.h"
#include "filters/measure/label_names.h"
#include "temporal.cl.h"

enum method { MEAN, WEIGHTED_MEAN, MAXIMUM };
enum start { GROW, REPEAT };
enum { SPAN = 16 };

struct temporal {
    enum method method;
    int64_t frames;
    enum start start;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct temporal, method), .def = "mean",
      .choices = VF_WORDS("mean", "weighted-mean", "max"),
      .help = "What to compute at each voxel; weights fall evenly from the newest frame's, which "
              "is `frames`, to 1" },
    { VF_PARAM(INTEGER, struct temporal, frames), .def = "10", .min = 1, .max = 4096,
      .slider_max = 50, .help = "How many frames count, this one included" },
    { VF_PARAM(CHOICE, struct temporal, start), .def = "grow",
      .choices = VF_WORDS("grow", "repeat"),
      .help =
          "Until there are that many: use those that came, or let the first stand for the rest" },
    { 0 },
};

struct memory {
    vf_image *slots; /* see temporal.cl */
    int64_t frames, position, seen;
    vf_label_set *label_set; /* of the latest frame */
    int64_t named_alike;     /* how many frames in a row have had that set */
};

static void free_memory(void *data)
{
    vf_image_unref(((struct memory *)data)->slots);
    vf_label_set_unref(((struct memory *)data)->label_set);
    g_free(data);
}

static vf_type type_of_slots(const struct temporal *t, vf_type in)
{
    return t->method == MAXIMUM || in == VF_F64 ? in : VF_F32;
}

static vf_status check(vf_plan *plan, const void *args)
{
    vf_plan_history(plan, ((const struct temporal *)args)->frames - 1);
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct temporal *t = args;
    vf_type slot = type_of_slots(t, vf_plan_input(plan, 0)->type);
    vf_plan_scratch(plan, (double)(t->frames + 2) * (double)vf_type_size(slot));
    return t->method == MAXIMUM ? vf_plan_same(plan, args)
                                : vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status start_memory(vf_job *job, const struct temporal *t)
{
    const vf_shape *in = vf_image_shape(vf_job_input(job, 0));
    struct memory *memory = g_new0(struct memory, 1);
    vf_plan_set_state(vf_job_plan(job), memory, free_memory);
    memory->frames = t->frames;
    /* By the frame's number, so that sums are grouped alike wherever the stream was entered. */
    memory->position = vf_job_frame(job) % t->frames;
    vf_grid grid = vf_grid_make(3, SPAN, vf_divide_up(vf_shape_values(in), SPAN), t->frames + 2);
    return vf_image_new(&(vf_shape){ grid, type_of_slots(t, in->type), 1 }, &memory->slots,
                        vf_job_error(job));
}

static double total_weight(const struct temporal *t, int64_t seen)
{
    double count = (double)(t->start == REPEAT ? t->frames : seen);
    return t->method == MEAN ? count : count * (2 * (double)t->frames - count + 1) / 2;
}

static void follow_label_set(struct memory *memory, vf_label_set *set, vf_image *out)
{
    memory->named_alike = vf_label_set_equals(set, memory->label_set) ? memory->named_alike + 1 : 1;
    vf_label_set_unref(memory->label_set);
    memory->label_set = vf_label_set_ref(set);
    if (memory->named_alike < memory->seen)
        vf_forget_label_names(out);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct temporal *t = args;
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    vf_image_lose_gradient(out);
    struct memory *memory = vf_plan_state(vf_job_plan(job));
    bool is_first = vf_job_is_first_frame(job) || !memory || memory->frames != t->frames;
    if (is_first)
        VF_TRY(start_memory(job, t));
    memory = vf_plan_state(vf_job_plan(job));
    memory->seen = MIN(memory->seen + 1, t->frames);
    follow_label_set(memory, vf_image_label_set(in), out);
    int64_t position = memory->position, count = vf_shape_values(vf_image_shape(in));
    memory->position = (position + 1) % t->frames;

    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : SPAN);
    vf_program_define_type(program, "IN", vf_image_shape(in)->type);
    vf_program_define_type(program, "OUT", vf_image_shape(out)->type);
    vf_program_define_type(program, "SLOT", vf_image_shape(memory->slots)->type);
    vf_program_define(program, "IS_MAX", t->method == MAXIMUM);
    vf_program_define(program, "IS_WEIGHTED", t->method == WEIGHTED_MEAN);
    vf_program_add(program, temporal_cl);
    vf_range range = vf_program_spans(program, count);
    vf_buffer *slots = vf_image_buffer(memory->slots);
    if (is_first)
        VF_TRY(VF_LAUNCH(program, "invent_past", range, VF_IMAGE_IN(in), VF_OUT(slots),
                         VF_LONG(count), VF_INT(t->frames), VF_INT(position),
                         VF_INT(t->start == REPEAT || t->method == MAXIMUM)));
    return VF_LAUNCH(program, "advance", range, VF_IMAGE_IN(in), VF_INOUT(slots), VF_IMAGE_OUT(out),
                     VF_LONG(count), VF_INT(t->frames), VF_INT(position),
                     VF_FLOAT(total_weight(t, memory->seen)));
}

const vf_filter vf_filter_temporal = {
    VF_FILTER_ABI,
    .name = "temporal",
    .summary = "Take the mean, weighted mean or maximum of the latest frames",
    .details =
        "The average time per frame does not depend on `frames`. No error builds up, and NaN "
        "leaves the result when its frame leaves the window.",
    .reference = "numpy.average or numpy.max over each window of frames",
    .example = "temporal scan method=weighted-mean frames=5",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Frames" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 frames, or for a maximum the input's type" }),
    .params = params,
    .args_size = sizeof(struct temporal),
    .flags = VF_REMEMBERS_FRAMES,
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
