#include "core/device/store.h"
#include "core/program/cache.h"
#include "core/program/log.h"
#include "support.h"

#include <glib/gstdio.h>
#include <unistd.h>

static const char source[] = "kernel void k(global int *out) { *out = 1; }";
static char *folder;

static void make_folder(void)
{
    folder = g_dir_make_tmp(NULL, NULL);
    g_setenv("VOXFLOW_CACHE_DIR", folder, TRUE);
}

static GPtrArray *stored_files(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    return paths;
}

static void remove_folder(void)
{
    g_autoptr(GPtrArray) paths = stored_files();
    for (guint i = 0; i < paths->len; i++)
        g_remove(paths->pdata[i]);
    g_rmdir(folder);
}

TestSuite(programs, .init = make_folder, .fini = remove_folder);

static guint stored_count(void)
{
    g_autoptr(GPtrArray) paths = stored_files();
    return paths->len;
}

/* Builds as a new process would, and gives the stored file's inode, which each save changes. */
static ino_t build_afresh(void)
{
    vf_device *device = test_device();
    vf_built_program *program = NULL;
    const vf_built_kernel *kernel = NULL;
    static GSList *forgotten; /* a cache cannot be freed, but is no leak while it is held */
    forgotten = g_slist_prepend(forgotten, g_steal_pointer(&device->programs));
    ASSERT_OK(vf_program_build(device, source, VF_FOREIGN_SOURCE, &program, &error));
    ASSERT_OK(vf_program_kernel(program, "k", &kernel, &error));
    g_autoptr(GPtrArray) paths = stored_files();
    GStatBuf file;
    cr_assert(paths->len == 1 && g_stat(paths->pdata[0], &file) == 0);
    return file.st_ino;
}

Test(programs, come_from_disk_unless_damaged_or_a_rebuild_is_forced)
{
    ino_t saved = build_afresh();
    cr_expect_eq(build_afresh(), saved);

    g_setenv("VOXFLOW_REBUILD", "1", TRUE);
    cr_expect_neq(build_afresh(), saved);
    g_unsetenv("VOXFLOW_REBUILD");

    g_autoptr(GPtrArray) paths = stored_files();
    cr_assert_eq(truncate(paths->pdata[0], 100), 0);
    cr_expect_null(vf_store_load(paths->pdata[0]));
    build_afresh();
    g_autoptr(GBytes) mended = vf_store_load(paths->pdata[0]);
    cr_expect_not_null(mended);
}

Test(programs, the_key_covers_source_options_device_and_driver)
{
    vf_device_info device = { .name = "n", .platform = "p", .driver = "1" }, renamed = device,
                   updated = device;
    renamed.name = "m";
    updated.driver = "2";
    g_autofree char *plain = vf_store_path(&device, "s", "o");
    char *others[] = { vf_store_path(&device, "t", "o"), vf_store_path(&device, "s", "p"),
                       vf_store_path(&renamed, "s", "o"), vf_store_path(&updated, "s", "o") };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        cr_expect_str_neq(others[i], plain);
        g_free(others[i]);
    }
}

Test(programs, new_sizes_and_values_compile_nothing)
{
    VF_AUTO(vf_image) small = noise_image(5, 6, 7);
    VF_AUTO(vf_image) large = noise_image(70, 33, 20);
    VF_AUTO(vf_pipeline) pipeline =
        pipeline_on(small, "a = gaussian in sigma=1\nb = math a expr=a+1");
    ASSERT_OK(vf_pipeline_check(pipeline, NULL, &error));
    cr_expect_eq(stored_count(), 0);
    vf_image_unref(pull_image(pipeline, "b", NULL));
    cr_expect_eq(stored_count(), 2);

    ASSERT_OK(vf_pipeline_set_image(pipeline, "in", large, &error));
    ASSERT_OK(vf_pipeline_set(pipeline, "a", "sigma", "3.3", &error));
    ASSERT_OK(vf_pipeline_set(pipeline, "b", "expr", "a + 7.5", &error));
    vf_image_unref(pull_image(pipeline, "b", NULL));
    cr_expect_eq(stored_count(), 2);
}

Test(programs, a_failed_build_shows_the_log)
{
    vf_built_program *program = NULL;
    ASSERT_FAILS(vf_program_build(test_device(), "kernel void k() { misspelt = 1; }",
                                  VF_FOREIGN_SOURCE, &program, &error),
                 VF_EDEVICE, "misspelt");
}

Test(programs, a_rewritten_source_that_fails_is_built_as_written)
{
    const char *rare =
        "kernel void k(global float *out) { local float x; x = lgamma(*out); *out = x; }";
    vf_built_program *program = NULL;
    const vf_built_kernel *kernel = NULL;
    ASSERT_OK(vf_program_build(test_device(), rare, VF_OWN_CPU_SOURCE, &program, &error));
    ASSERT_OK(vf_program_kernel(program, "k", &kernel, &error));
}

Test(logs, places_in_the_whole_source_become_the_authors)
{
    g_autofree char *log =
        vf_log_follow_directives("<kernel>:1:2: a\n<kernel>:4:8: b\n<kernel>:99:1: c",
                                 "ours\n#line 27 \"glow.c\"\nfine\nwrong\n");
    cr_expect_str_eq(log, "<kernel>:1:2: a\nglow.c:28:8: b\n<kernel>:99:1: c");
}
