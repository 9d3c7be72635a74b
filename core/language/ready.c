/* The ready pipelines, which are installed with the library. */
#include "core/language/ready.h"

#include "core/base/library_files.h"
#include "core/module_folder.h"

#include <glib.h>
#include <string.h>
#include <voxflow/nesting.h>

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void *list_files(void *unused G_GNUC_UNUSED)
{
    if (!*vf_library_path())
        return g_new0(char *, 1);
    g_autofree char *beside = g_path_get_dirname(vf_library_path());
    g_autofree char *installed = g_canonicalize_filename(VF_READY_PIPELINES, beside);
    g_autofree char *in_checkout = g_canonicalize_filename("../pipelines", beside);
    const char *folder = g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : in_checkout;
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new();
    for (const char *file; files && (file = g_dir_read_name(files));) {
        if (g_str_has_suffix(file, VF_FLOW_ENDING))
            g_ptr_array_add(paths, g_build_filename(folder, file, NULL));
    }
    g_ptr_array_sort(paths, compare_paths);
    g_ptr_array_add(paths, NULL);
    return g_ptr_array_free(paths, FALSE);
}

const char *const *vf_ready_pipelines(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_files, NULL);
}

const char *vf_ready_pipeline(const char *name)
{
    for (const char *const *path = vf_ready_pipelines(); *path; path++) {
        g_autofree char *stem = vf_flow_stem(*path);
        if (g_str_equal(stem, name))
            return *path;
    }
    return NULL;
}

bool vf_is_ready_pipeline(const char *path)
{
    return path && g_strv_contains(vf_ready_pipelines(), path);
}

char *vf_flow_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    if (vf_is_flow_path(name))
        *strrchr(name, '.') = '\0';
    return name;
}

bool vf_is_flow_path(const char *word)
{
    const char *ending = strrchr(word, '.');
    return ending && g_ascii_strcasecmp(ending, VF_FLOW_ENDING) == 0;
}
