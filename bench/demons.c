/* A plugin with the loop of a greedy registration, by which calls between filters are measured. */
#include <voxflow/call.h>
#include <voxflow/gather.h>
#include <voxflow/plugin.h>
#include <voxflow/reduction.h>

#define IMAGE(i)                                                                                   \
    {                                                                                              \
        VF_IMAGE, .image = (i)                                                                     \
    }

struct settings {
    int64_t iterations;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct settings, iterations), .def = "100", .min = 1, .max = 1e9,
      .help = "Steps to take" },
    { 0 },
};

static const char squared_length[] =
    "INLINE void measure(const VEC(float) *a, const VEC(float) *b, VEC(float) *terms,\n"
    "                    global const void *params)\n"
    "{ terms[0] = a[0] * a[0] + a[1] * a[1] + a[2] * a[2]; }\n";

static const char shorten[] =
    "kernel void shorten(global float *steps, long count, global const float *longest) {\n"
    "    float scale = longest[0] > 0 ? 0.5f * rsqrt(longest[0]) : 0;\n"
    "    FOR_EACH_SPAN(at, count)\n"
    "        STORE_SPAN(float, steps, at, count, LOAD_SPAN(float, steps, at, count) * scale);\n"
    "}\n";

static const char clear[] = "kernel void clear(global float *field, long count) {\n"
                            "    FOR_EACH_SPAN(at, count) field[at] = 0;\n"
                            "}\n";

struct calls {
    vf_call *gradient, *force, *smooth_force, *add, *smooth_field;
};

static vf_status plan_call(vf_job *job, const char *name, const vf_value *inputs,
                           const vf_setting *settings, vf_call **out)
{
    const vf_filter *filter = NULL;
    VF_TRY(vf_job_find_filter(job, name, &filter));
    return vf_call_plan(job, filter, inputs, settings, out);
}

static vf_status plan_calls(vf_job *job, vf_image *scan, vf_image *field, struct calls *c)
{
    VF_TRY(plan_call(job, "gradient", VF_VALUES(IMAGE(scan)), NULL, &c->gradient));
    VF_TRY(plan_call(job, "math", VF_VALUES(IMAGE(field), IMAGE(scan), IMAGE(scan)),
                     VF_SETTINGS({ "expr", "a * (b - c)" }), &c->force));
    VF_TRY(plan_call(job, "gaussian", VF_VALUES(IMAGE(field)), VF_SETTINGS({ "sigma", "1.73vox" }),
                     &c->smooth_force));
    VF_TRY(plan_call(job, "math", VF_VALUES(IMAGE(field), IMAGE(field)),
                     VF_SETTINGS({ "expr", "a + b" }), &c->add));
    return plan_call(job, "gaussian", VF_VALUES(IMAGE(field)), VF_SETTINGS({ "sigma", "0.71vox" }),
                     &c->smooth_field);
}

/* Scales the steps so that the longest is half a millimetre. The host never learns by how much. */
static vf_status limit_steps(vf_job *job, vf_image *steps)
{
    vf_buffer *longest = vf_job_scratch(job, sizeof(float));
    VF_TRY(vf_job_reduce(job, VF_REDUCTION(.a = steps, .fold = VF_FOLD_GREATEST,
                                           .source = squared_length, .results = longest)));
    int64_t count = 3 * vf_grid_voxels(&vf_image_shape(steps)->grid);
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_add(program, shorten);
    return VF_LAUNCH(program, "shorten", vf_program_spans(program, count),
                     VF_INOUT(vf_image_buffer(steps)), VF_LONG(count), VF_IN(longest));
}

static vf_status iterate(vf_job *job, const struct calls *c, vf_image *field)
{
    vf_image *moving = vf_job_input(job, 0), *fixed = vf_job_input(job, 1);
    vf_image *moved = NULL, *a = NULL, *b = NULL, *sum = NULL;
    VF_TRY(vf_job_image(job, vf_image_shape(moving), &moved));
    VF_TRY(vf_job_image(job, vf_image_shape(field), &a));
    VF_TRY(vf_job_image(job, vf_image_shape(field), &b));
    VF_TRY(vf_job_image(job, vf_image_shape(field), &sum));
    VF_TRY(vf_job_gather(job, VF_GATHERING(.in = moving, .out = moved, .field = field)));
    VF_TRY(vf_call_run(c->gradient, VF_VALUES(IMAGE(moved)), VF_IMAGES(a)));
    VF_TRY(vf_call_run(c->force, VF_VALUES(IMAGE(a), IMAGE(fixed), IMAGE(moved)), VF_IMAGES(b)));
    VF_TRY(vf_call_run(c->smooth_force, VF_VALUES(IMAGE(b)), VF_IMAGES(a)));
    VF_TRY(limit_steps(job, a));
    VF_TRY(vf_job_gather(job, VF_GATHERING(.in = field, .out = b, .field = a)));
    VF_TRY(vf_call_run(c->add, VF_VALUES(IMAGE(a), IMAGE(b)), VF_IMAGES(sum)));
    return vf_call_run(c->smooth_field, VF_VALUES(IMAGE(sum)), VF_IMAGES(field));
}

static vf_status plan(vf_plan *plan, const void *args __attribute__((unused)))
{
    if (vf_plan_input(plan, 0)->type != VF_F32 || vf_plan_input(plan, 1)->type != VF_F32)
        return vf_fail(vf_plan_error(plan), VF_EDATA, "the inputs must be float32");
    vf_plan_scratch(plan, 13 * sizeof(float));
    return vf_plan_output(plan, 0, &(vf_shape){ vf_plan_input(plan, 0)->grid, VF_F32, 3 });
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *scan = vf_job_input(job, 0), *field = vf_job_output(job, 0);
    struct calls calls;
    VF_TRY(plan_calls(job, scan, field, &calls));
    vf_program *program = vf_job_program(job, 1);
    vf_program_add(program, clear);
    int64_t count = 3 * vf_grid_voxels(&vf_image_shape(field)->grid);
    VF_TRY(VF_LAUNCH(program, "clear", vf_program_spans(program, count),
                     VF_OUT(vf_image_buffer(field)), VF_LONG(count)));
    VF_FOR_EACH_ITERATION(step, job, ((const struct settings *)args)->iterations)
        VF_TRY(iterate(step, &calls, field));
    return VF_OK;
}

static const vf_filter filter = {
    VF_FILTER_ABI,
    .name = "demons",
    .summary = "Find the displacements that take one scan onto another",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "The scan that moves", .scalar = true },
                       { "fixed", VF_IMAGE, "The other", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The field" }),
    .params = params,
    .args_size = sizeof(struct settings),
    .plan = plan,
    .run = run,
};

VF_PLUGIN(&filter);
