/* Filters that iterate, and that call others. */
#include "core/job/job.h"
#include "core/job/progress.h"
#include "core/memory/buffer.h"
#include "core/private/callee.h"
#include "support.h"

#include <voxflow/reduction.h>

#define IMAGE(i) ((vf_value){ VF_IMAGE, .image = (i) })

/* A job of a test's own, with noise as its input. Its watcher cancels at a share of `cancel_at`. */
typedef struct bench {
    vf_filter filter;
    vf_watcher watcher;
    vf_plan plan;
    vf_job job;
    double compile_ms, cancel_at;
    GArray *shares;
    vf_error *error;
    vf_image *in;
} bench;

static bool note_share(void *user, double done)
{
    bench *b = user;
    if (done > 0)
        g_array_append_val(b->shares, done);
    return done < b->cancel_at;
}

static bench *bench_new(int64_t width)
{
    bench *b = g_new(bench, 1);
    *b = (bench){ { VF_FILTER_ABI, .name = "caller" },
                  { note_share, b },
                  { &b->filter, .watcher = &b->watcher, .err = &b->error },
                  { &b->plan, .site = vf_site_on(test_device()), .compile_ms = &b->compile_ms,
                    .input_count = 1 },
                  .cancel_at = 2,
                  .shares = g_array_new(FALSE, FALSE, sizeof(double)),
                  .in = noise_image(width, width, width) };
    b->job.inputs[0] = IMAGE(b->in);
    return b;
}

static void bench_free(bench *b)
{
    vf_job_clear(&b->job);
    vf_error_free(b->error);
    g_array_unref(b->shares);
    g_free(b);
}
VF_DEFINE_AUTO(bench, bench_free)

#define RUNS(b, call)                                                                              \
    cr_assert_eq(call, VF_OK, "%s", (b)->error ? vf_error_message((b)->error) : "")

static void assert_refused(bench *b, vf_status status, const char *text)
{
    cr_assert_eq(status, VF_EUSAGE);
    cr_assert(strstr(vf_error_message(b->error), text), "%s", vf_error_message(b->error));
    g_clear_pointer(&b->error, vf_error_free);
}

static vf_image *image_like(bench *b, vf_type type)
{
    vf_image *image = NULL;
    RUNS(b, vf_job_image(&b->job, &(vf_shape){ vf_image_shape(b->in)->grid, type, 1 }, &image));
    return image;
}

static vf_call *plan_on_input(bench *b, const vf_filter *filter, const vf_setting *settings)
{
    vf_call *call = NULL;
    RUNS(b, vf_call_plan(&b->job, filter, VF_VALUES(IMAGE(b->in)), settings, &call));
    return call;
}

Test(calls, an_output_may_be_the_next_input)
{
    VF_AUTO(bench) b = bench_new(5);
    vf_call *twice = plan_on_input(b, VF_BUILTIN(math), VF_SETTINGS({ "expr", "a * 2" }));
    vf_value value = IMAGE(b->in);
    for (int i = 0; i < 4; i++) {
        RUNS(b, vf_call_run(twice, VF_VALUES(value), NULL));
        value = vf_call_output(twice, 0);
    }
    const float *before = voxels_of(b->in), *after = voxels_of(value.image);
    for (int i = 0; i < 125; i++)
        cr_assert_eq(after[i], before[i] * 16);
}

/* otsu replaces its first output, so that has to be copied to the target. */
Test(calls, give_all_outputs_and_fill_targets)
{
    VF_AUTO(bench) b = bench_new(5);
    vf_call *otsu = plan_on_input(b, VF_BUILTIN(otsu), NULL);
    cr_assert_eq(vf_call_output_shape(otsu, 0)->type, VF_U8);
    cr_assert_null(vf_call_output_shape(otsu, 1));
    vf_image *mask = image_like(b, VF_U8);
    RUNS(b, vf_call_run(otsu, VF_VALUES(IMAGE(b->in)), VF_IMAGES(mask)));
    cr_assert_eq(vf_call_output(otsu, 0).image, mask);
    double level = vf_table_number(vf_call_output(otsu, 1).table, 0, 0);
    cr_assert(level > 30 && level < 70);
    for (int i = 0; i < 125; i++)
        cr_assert_eq(((const uint8_t *)voxels_of(mask))[i],
                     ((const float *)voxels_of(b->in))[i] > level);
}

Test(calls, take_and_give_other_kinds)
{
    VF_AUTO(bench) b = bench_new(5);
    vf_call *surface = plan_on_input(b, VF_BUILTIN(surface), VF_SETTINGS({ "level", "50" }));
    RUNS(b, vf_call_run(surface, VF_VALUES(IMAGE(b->in)), NULL));
    vf_value mesh = vf_call_output(surface, 0);
    vf_call *smooth = NULL;
    RUNS(b, vf_call_plan(&b->job, VF_BUILTIN(smooth_mesh), VF_VALUES(mesh), NULL, &smooth));
    RUNS(b, vf_call_run(smooth, VF_VALUES(mesh), NULL));
    cr_assert_gt(vf_mesh_vertex_count(mesh.mesh), 0);
    cr_assert_eq(vf_mesh_vertex_count(vf_call_output(smooth, 0).mesh),
                 vf_mesh_vertex_count(mesh.mesh));
    cr_assert_eq(b->shares->len, 0, "a callee's loop must not move its caller's share");
}

Test(calls, refuse_what_was_not_planned)
{
    VF_AUTO(bench) b = bench_new(5);
    vf_call *blur = plan_on_input(b, VF_BUILTIN(gaussian), NULL), *other = NULL;
    vf_image *bytes = image_like(b, VF_U8), *floats = image_like(b, VF_F32);
    const vf_value *in = VF_VALUES(IMAGE(b->in));
    assert_refused(b, vf_call_run(blur, VF_VALUES(IMAGE(bytes)), NULL), "was planned for");
    assert_refused(b, vf_call_run(blur, NULL, NULL), "was planned for");
    assert_refused(b, vf_call_run(blur, in, VF_IMAGES(bytes)), "the target lacks");
    assert_refused(b, vf_call_run(blur, in, VF_IMAGES(b->in)), "also an input");
    assert_refused(b, vf_call_run(blur, in, VF_IMAGES(floats, bytes)), "more targets");
    assert_refused(b, vf_call_plan(&b->job, VF_BUILTIN(smooth_mesh), in, NULL, &other),
                   "do not match its inputs");
    RUNS(b, vf_call_run(blur, in, VF_IMAGES(floats)));
}

static vf_status blur_often(bench *b, int64_t times)
{
    vf_call *blur = plan_on_input(b, VF_BUILTIN(gaussian), VF_SETTINGS({ "sigma", "0.2" }));
    VF_FOR_EACH_ITERATION(step, &b->job, times) {
        vf_image *smooth = NULL;
        VF_TRY(vf_job_image(step, vf_image_shape(b->in), &smooth));
        VF_TRY(vf_call_run(blur, VF_VALUES(IMAGE(vf_job_input(step, 0))), VF_IMAGES(smooth)));
        VF_TRY(vf_job_reduce(
            step, VF_REDUCTION(.a = smooth, .results = vf_job_scratch(step, sizeof(float)))));
    }
    return VF_OK;
}

struct cost {
    uint64_t peak;
    vf_traffic moved;
};

static struct cost cost_of_blurring(int64_t times)
{
    VF_AUTO(bench) b = bench_new(72);
    vf_device_trim(test_device());
    vf_traffic before = vf_thread_traffic();
    RUNS(b, blur_often(b, times));
    return (struct cost){ vf_device_memory_use(test_device()).peak_held, vf_claim_traffic(before) };
}

Test(loops, many_iterations_take_the_memory_and_the_transfers_of_two)
{
    act_as_gpu();
    struct cost two = cost_of_blurring(2), many = cost_of_blurring(12);
    cr_assert_eq(many.peak, two.peak);
    cr_assert_eq(many.moved.uploaded, two.moved.uploaded);
    cr_assert_eq(many.moved.downloaded, 0);
}

static vf_status loop_in_loop(vf_job *job, int *count)
{
    VF_FOR_EACH_ITERATION(level, job, 2) {
        VF_FOR_EACH_ITERATION(step, level, 4)
            ++*count;
    }
    return VF_OK;
}

Test(loops, report_their_share_of_the_whole_and_can_be_cancelled)
{
    VF_AUTO(bench) b = bench_new(1);
    int count = 0;
    RUNS(b, loop_in_loop(&b->job, &count));
    cr_assert_eq(count, 8);
    cr_assert_eq(b->shares->len, 7);
    for (guint i = 0; i < 7; i++)
        cr_assert_eq(g_array_index(b->shares, double, i), (i + 1) / 8.0);

    b->cancel_at = 0.6;
    count = 0;
    cr_assert_eq(loop_in_loop(&b->job, &count), VF_ECANCELLED);
    cr_assert_eq(count, 5);
}

Test(loops, on_the_host_are_cancelled_too)
{
    VF_AUTO(bench) b = bench_new(5);
    vf_call *mark = plan_on_input(b, VF_BUILTIN(threshold), VF_SETTINGS({ "lower", "50" }));
    RUNS(b, vf_call_run(mark, VF_VALUES(IMAGE(b->in)), NULL));
    vf_image *mask = vf_call_output(mark, 0).image, *out = NULL;
    b->cancel_at = 0;
    cr_assert_eq(vf_job_call(&b->job, "skeleton", VF_IMAGES(mask), NULL, &out), VF_ECANCELLED);
    g_clear_pointer(&b->error, vf_error_free);
    cr_assert_eq(vf_job_call(&b->job, "watershed", VF_IMAGES(b->in, mask), NULL, &out),
                 VF_ECANCELLED);
}

/* Programs and copies are kept from one iteration to the next, but only if they are the same. */
static vf_status add_up(vf_job *job, vf_buffer *total)
{
    static const struct {
        int factor, term;
        bool doubles;
    } rounds[] = { { 1, 1 }, { 1, 1 }, { 10, 1, true }, { 10, 1 }, { 10, 300 } };
    VF_FOR_EACH_ITERATION(step, job, G_N_ELEMENTS(rounds)) {
        int64_t i = vf_job_iteration(step);
        vf_program *program = vf_job_program(step, 1);
        vf_program_define(program, "FACTOR", rounds[i].factor);
        vf_program_add(program, "void twice(global int *term);\n"
                                "kernel void add(global int *total, global int *term) {\n"
                                "    twice(term); *total += FACTOR * *term; }\n");
        vf_program_add(program, rounds[i].doubles ? "void twice(global int *term) { *term *= 2; }"
                                                  : "void twice(global int *term) {}");
        vf_buffer *term = vf_job_copy(step, &rounds[i].term, sizeof(int));
        VF_TRY(VF_LAUNCH(program, "add", (vf_range){ 0 }, VF_INOUT(total),
                         rounds[i].doubles ? VF_INOUT(term) : VF_IN(term)));
    }
    return VF_OK;
}

Test(loops, notice_other_text_and_other_numbers)
{
    VF_AUTO(bench) b = bench_new(1);
    vf_buffer *total = vf_job_zeros(&b->job, sizeof(int));
    RUNS(b, add_up(&b->job, total));
    const int *sum = NULL;
    RUNS(b, vf_job_read(&b->job, total, (const void **)&sum));
    cr_assert_eq(*sum, 1 + 1 + 20 + 10 + 3000);
}
