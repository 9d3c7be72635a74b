/* Asking a pipeline for single frames: jumps, live streams, waits and ends. */
#include "support.h"

#include <glib/gstdio.h>

enum { FRAMES = 40 };

static char *path;

/* Every voxel of frame n is n. */
static void write_frames(void)
{
    char voxels[FRAMES][4];
    for (int frame = 0; frame < FRAMES; frame++)
        memset(voxels[frame], frame, sizeof voxels[frame]);
    g_close(g_file_open_tmp("frames-XXXXXX", &path, NULL), NULL);
    cr_assert(g_file_set_contents(path, (const char *)voxels, sizeof voxels, NULL));
}

static void remove_frames(void)
{
    g_unlink(path);
    g_free(path);
}

TestSuite(streams, .init = write_frames, .fini = remove_frames);

static vf_pipeline *pipeline_on_frames(const char *keys, const char *lines)
{
    g_autofree char *text = g_strdup_printf(
        "stored = read path=\"%s\" size=2,2,1,%d type=uint8 %s\nf = cast stored type=float32\n%s",
        path, FRAMES, keys, lines);
    VF_AUTO(vf_image) in = noise_image(2, 2, 1);
    return pipeline_on(in, text);
}

static float value_at(vf_pipeline *pipeline, const char *node, int64_t frame)
{
    VF_AUTO(vf_image) image = NULL;
    ASSERT_OK(vf_pipeline_image(pipeline, node, frame, NULL, &image, &error));
    return *(const float *)voxels_of(image);
}

Test(streams, a_jump_replays_only_the_frames_that_matter)
{
    VF_AUTO(vf_pipeline) pipeline =
        pipeline_on_frames("", "late = delay f frames=2\nlater = delay late frames=3");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0, frame = 0; i < 200; i++) {
        frame = g_rand_boolean(random) ? (frame + g_rand_int_range(random, 0, 3)) % FRAMES
                                       : g_rand_int_range(random, 0, FRAMES);
        bool both = g_rand_boolean(random);
        cr_assert_eq(value_at(pipeline, both ? "later" : "late", frame),
                     MAX(frame - (both ? 5 : 2), 0));
        VF_AUTO(vf_table) profile = vf_pipeline_profile(pipeline);
        for (size_t row = 0; row < vf_table_row_count(profile); row++)
            cr_assert_leq(vf_table_number(profile, row, 3), 6);
    }
}

Test(streams, a_live_stream_gives_the_same_frame_or_the_next_until_it_ends)
{
    VF_AUTO(vf_pipeline) pipeline =
        pipeline_on_frames("rate=1e5 count=4", "late = delay f\nscaled = math f expr=a*10");
    cr_expect_eq(value_at(pipeline, "late", 7), 0);
    cr_expect_eq(value_at(pipeline, "late", 100), 0);
    cr_expect_eq(value_at(pipeline, "scaled", 100), 10);
    ASSERT_OK(vf_pipeline_set(pipeline, "scaled", "expr", "a*20", &error));
    cr_expect_eq(value_at(pipeline, "scaled", 100), 20);
    cr_expect_eq(value_at(pipeline, "late", 0), 1);
    cr_expect_eq(value_at(pipeline, "late", 1), 2);
    vf_image *none = NULL;
    for (int frame = 2; frame < 4; frame++)
        ASSERT_FAILS(vf_pipeline_image(pipeline, "late", frame, NULL, &none, &error), VF_EENDED,
                     "has ended");
}

Test(streams, what_has_no_frames_is_computed_once)
{
    VF_AUTO(vf_pipeline) pipeline =
        pipeline_on_frames("rate=1e5", "first = frame f index=2\nout = math f first expr=a-b");
    for (int frame = 0; frame < 3; frame++)
        cr_expect_eq(value_at(pipeline, "out", frame), frame);
    g_autofree char *ran = nodes_that_ran(pipeline);
    cr_expect_str_eq(ran, "stored f out");
}

Test(streams, a_second_run_records_a_live_stream_again)
{
    g_autofree char *table = g_strconcat(path, ".csv", NULL);
    g_autofree char *lines = g_strdup_printf("s = stats f\nwrite s path=\"%s\"", table);
    VF_AUTO(vf_pipeline) pipeline = pipeline_on_frames("rate=1e5 count=3", lines);
    for (int run = 0; run < 2; run++) {
        ASSERT_OK(vf_pipeline_run(pipeline, NULL, &error));
        cr_expect_eq(g_unlink(table), 0);
    }
}

static bool note_progress(void *last, const char *node G_GNUC_UNUSED, double done)
{
    *(double *)last = done;
    return true;
}

Test(streams, progress_counts_the_frames_of_a_stream_of_unknown_length)
{
    VF_AUTO(vf_pipeline) pipeline = pipeline_on_frames("rate=1e5", "third = frame f index=2");
    VF_AUTO(vf_image) image = NULL;
    double done = 0;
    ASSERT_OK(vf_pipeline_image(pipeline, "third", 0,
                                VF_RUN_OPTIONS(.progress = note_progress, .user = &done), &image,
                                &error));
    cr_expect_eq(done, -3);
}

/* The first call comes before the source runs, and later ones while it waits. */
static bool give_up_waiting(void *calls, const char *node G_GNUC_UNUSED, double done G_GNUC_UNUSED)
{
    return ++*(int *)calls < 2;
}

Test(streams, a_cancelled_wait_loses_no_frame_and_no_memory_of_frames)
{
    VF_AUTO(vf_pipeline) pipeline = pipeline_on_frames("rate=10 start=5", "late = delay f");
    cr_expect_eq(value_at(pipeline, "late", 0), 5);
    for (int frame = 1; frame < 4; frame++) {
        int calls = 0;
        vf_image *none = NULL;
        ASSERT_FAILS(vf_pipeline_image(pipeline, "late", frame,
                                       VF_RUN_OPTIONS(.progress = give_up_waiting, .user = &calls),
                                       &none, &error),
                     VF_ECANCELLED, "cancelled");
        cr_expect_eq(value_at(pipeline, "late", frame), 4 + frame);
    }
}

static vf_value table_of(double number)
{
    vf_table *table = vf_table_new(VF_WORDS("gain"));
    vf_table_add_row(table, &number);
    return (vf_value){ VF_TABLE, .table = table };
}

Test(streams, carry_values_of_any_kind)
{
    VF_AUTO(vf_image) in = noise_image(2, 2, 2);
    VF_AUTO(vf_pipeline) p = pipeline_on(in, "scaled = math in expr=\"0 * a + k\" k=@gains.gain\n"
                                             "last = frame gains index=-1");
    VF_AUTO_VALUE two = table_of(2);
    VF_AUTO_VALUE five = table_of(5);
    vf_frames frames = { .count = 2 };
    ASSERT_FAILS(vf_pipeline_set_values(p, "gains", (vf_value[]){ two, { VF_IMAGE, .image = in } },
                                        frames, &error),
                 VF_EUSAGE, "of one kind");
    ASSERT_FAILS(vf_pipeline_set_value(p, "gains", (vf_value){ 0 }, &error), VF_EUSAGE, "empty");
    ASSERT_OK(vf_pipeline_set_values(p, "gains", (vf_value[]){ two, five }, frames, &error));

    for (int frame = 0; frame < 2; frame++) {
        VF_AUTO_VALUE scaled = { 0 };
        ASSERT_OK(vf_pipeline_value(p, "scaled", frame, NULL, &scaled, &error));
        cr_assert_eq(scaled.kind, VF_IMAGE);
        cr_expect_eq(*(const float *)voxels_of(scaled.image), frame ? 5 : 2);
    }
    VF_AUTO_VALUE last = { 0 };
    ASSERT_OK(vf_pipeline_value(p, "last", 0, NULL, &last, &error));
    cr_expect_eq(last.table, five.table);
    g_autofree char *text = vf_value_describe(last);
    cr_expect_str_eq(text, "1 row, 1 column");
}
