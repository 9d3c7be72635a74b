#include "cli/batch/places.h"

#include "cli/batch/files.h"

#include <string.h>

static const char slice_name[] = "^voxflow-\\d+\\.dcm$";

/* The ends of a header's name, and of a file that may hold its voxels. */
static const char *const pairs[][2] = {
    { ".mhd", ".raw" },  { ".mhd", ".zraw" }, { ".nhdr", ".raw" },      { ".nhdr", ".raw.gz" },
    { ".nhdr", ".txt" }, { ".hdr", ".img" },  { ".hdr.gz", ".img.gz" },
};

/* The path without `end`, in any letter case, or NULL. */
static char *stem_before(const char *path, const char *end)
{
    size_t length = strlen(path), cut = strlen(end);
    bool has_it = length > cut && g_ascii_strcasecmp(path + length - cut, end) == 0;
    return has_it ? g_strndup(path, length - cut) : NULL;
}

bool place_is_zarr(const char *target)
{
    return g_regex_match_simple("\\.zarr/*$", target, G_REGEX_CASELESS, 0);
}

bool place_is_series(const char *target)
{
    return !place_is_zarr(target) &&
           (g_str_has_suffix(target, "/") || g_file_test(target, G_FILE_TEST_IS_DIR));
}

static void add_if_present(GPtrArray *files, char *path)
{
    if (is_present(path))
        g_ptr_array_add(files, path);
    else
        g_free(path);
}

static vf_status add_member(void *files, const char *path, const char *within G_GNUC_UNUSED,
                            const struct stat *about G_GNUC_UNUSED, vf_error **err G_GNUC_UNUSED)
{
    if (!g_str_has_suffix(path, "/.DS_Store")) /* which a Mac leaves wherever one looks */
        g_ptr_array_add(files, g_strdup(path));
    return VF_OK;
}

static void add_matches(GPtrArray *files, const char *folder, const char *expression)
{
    g_autoptr(GRegex) pattern = g_regex_new(expression, G_REGEX_RAW, 0, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (g_regex_match(pattern, name, 0, NULL))
            g_ptr_array_add(files, g_build_filename(folder, name, NULL));
    }
}

/* Appends the files that a path stands for, if its name has a place for a number. */
static void add_frames(GPtrArray *files, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_auto(GStrv) parts = g_regex_split_simple(NUMBER_PLACE, name, 0, 0);
    if (g_strv_length(parts) != 2)
        return;
    g_autofree char *before = g_regex_escape_string(parts[0], -1);
    g_autofree char *after = g_regex_escape_string(parts[1], -1);
    g_autofree char *expression = g_strconcat("^", before, "\\d+", after, "$", NULL);
    add_matches(files, folder, expression);
}

static void add_named(GPtrArray *files, char *path)
{
    add_frames(files, path);
    add_if_present(files, path);
}

void place_list_files(const char *target, GPtrArray *files)
{
    if (place_is_series(target)) {
        add_matches(files, target, slice_name);
    } else if (place_is_zarr(target) && g_file_test(target, G_FILE_TEST_IS_DIR)) {
        if (walk_files(target, add_member, files, NULL) != VF_OK)
            g_ptr_array_add(files, g_strdup(target));
    } else {
        add_named(files, g_strdup(target));
    }
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(pairs); i++) {
        g_autofree char *stem = stem_before(target, pairs[i / 2][i % 2]);
        bool can_be_named = i % 2 == 0 || g_str_has_prefix(pairs[i / 2][1], ".img");
        if (stem && can_be_named)
            add_named(files, g_strconcat(stem, pairs[i / 2][1 - i % 2], NULL));
    }
}

char *place_image_of(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1), *name = g_path_get_basename(path);
    const char *zarr = g_strrstr(lower, ".zarr/");
    if (zarr)
        return g_strndup(path, (gsize)(zarr - lower) + strlen(".zarr"));
    if (g_str_has_suffix(name, ".dcm") && g_regex_match_simple(slice_name, name, 0, 0))
        return g_path_get_dirname(path);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(pairs); i++) {
        g_autofree char *stem = stem_before(path, pairs[i / 2][i % 2]);
        if (stem)
            return g_strconcat(stem, ".*", NULL);
    }
    return g_strdup(path);
}
