#include "io/files/paths.h"

#include <glib.h>
#include <string.h>

bool vf_path_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && g_ascii_strcasecmp(path + length - tail, extension) == 0;
}

char *vf_path_swap_extension(const char *path, const char *old, const char *new_extension)
{
    size_t stem = strlen(path) - strlen(old);
    bool capitals = g_ascii_isupper(path[stem + 1]);
    g_autofree char *tail = capitals ? g_ascii_strup(new_extension, -1) : g_strdup(new_extension);
    return g_strdup_printf("%.*s%s", (int)stem, path, tail);
}

char *vf_path_without_slashes(const char *path)
{
    char *folder = g_strdup(path);
    for (size_t end = strlen(folder); end > 1 && folder[end - 1] == '/'; end--)
        folder[end - 1] = '\0';
    return folder;
}

char *vf_zip_in_path(const char *path)
{
    g_autofree char *start = g_strdup(path);
    for (char *end = start + strlen(start); end; end = strrchr(start, '/')) {
        *end = '\0';
        if ((vf_path_has_extension(start, ".zip") || vf_path_has_extension(start, ".ozx")) &&
            g_file_test(start, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&start);
    }
    return NULL;
}

const char *const vf_zarr_marks[] = { "zarr.json", ".zarray", ".zgroup", NULL };

bool vf_is_zarr_folder(const char *path)
{
    for (const char *const *name = vf_zarr_marks; *name; name++) {
        g_autofree char *mark = g_build_filename(path, *name, NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}
