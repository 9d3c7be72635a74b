/* Whose results a case's folder holds, where cases are named after their inputs. */
#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"

#include <string.h>

/* Whether the files that lay beside the recorded input now lie beside `input`, unchanged. */
static bool has_same_files(json_t *record, const char *directory, const char *old_home,
                           const char *home)
{
    size_t i;
    json_t *file;
    json_array_foreach(json_object_get(record, "inputs"), i, file) {
        if (!text_at(file, "path"))
            return false;
        g_autofree char *was = g_canonicalize_filename(text_at(file, "path"), directory);
        g_autofree char *parent = g_path_get_dirname(was), *name = g_path_get_basename(was);
        g_autofree char *now = g_build_filename(home, name, NULL);
        if (g_str_equal(parent, old_home) && !fingerprint_holds(file, now, AS_INPUT, true))
            return false;
    }
    return true;
}

static bool has_moved_with_results(const json_t *parameters, const char *directory,
                                   const char *folder)
{
    g_autofree char *was = g_canonicalize_filename(folder, directory);
    return g_strcmp0(text_at(parameters, "out"), folder) == 0 && !same_file(was, folder);
}

bool record_is_of_another(json_t *record, const char *folder, const char *input)
{
    const json_t *parameters = json_object_get(record, "parameters");
    const char *spelling = text_at(parameters, "input"), *directory = text_at(record, "directory");
    if (!spelling || !directory || !g_path_is_absolute(directory))
        return false;
    g_autofree char *other = g_canonicalize_filename(spelling, directory);
    g_autofree char *whole = g_canonicalize_filename(input, NULL);
    bool reads_alike = g_str_equal(spelling, input);
    if (same_file(other, whole) ||
        (reads_alike && has_moved_with_results(parameters, directory, folder)))
        return false;
    if (!reads_alike && g_file_test(other, G_FILE_TEST_EXISTS))
        return true;
    /* It may have been moved or compressed, or else deleted to make room for the next patient. */
    g_autofree char *old_home = g_path_get_dirname(other), *home = g_path_get_dirname(whole);
    return record_says_done(record) && !same_file(old_home, home) &&
           !has_same_files(record, directory, old_home, home);
}

/* The voxels of a header that was renamed may have been renamed with it. */
static char *companion_beside(const char *path, const char *old_path, const char *name)
{
    g_autofree char *home = g_path_get_dirname(path);
    g_autofree char *stem = names_bare(path), *old_stem = names_bare(old_path);
    g_autofree char *renamed = g_str_has_prefix(name, old_stem)
                                   ? g_strconcat(home, "/", stem, name + strlen(old_stem), NULL)
                                   : NULL;
    return renamed && is_present(renamed) ? g_steal_pointer(&renamed)
                                          : g_build_filename(home, name, NULL);
}

bool record_has_companions_of(const json_t *record, const char *param, const char *path)
{
    const char *spelling = text_at(json_object_get(record, "parameters"), param);
    if (!spelling)
        return false;
    g_autofree char *old_path = record_whole_path(record, spelling);
    g_autofree char *old_home = g_path_get_dirname(old_path);
    size_t i;
    json_t *file;
    json_array_foreach(json_object_get(record, "inputs"), i, file) {
        if (!text_at(file, "path"))
            return false;
        g_autofree char *was = record_whole_path(record, text_at(file, "path"));
        g_autofree char *parent = g_path_get_dirname(was), *name = g_path_get_basename(was);
        if (g_str_equal(was, old_path) || !g_str_equal(parent, old_home))
            continue;
        g_autofree char *now = companion_beside(path, old_path, name);
        if (is_present(now) && !fingerprint_has_content_of(file, now))
            return false;
    }
    return true;
}

bool record_has_content_of(const json_t *record, const char *input)
{
    const char *spelling = text_at(json_object_get(record, "parameters"), "input");
    return fingerprint_has_content_of(record_input(record, spelling), input) &&
           record_has_companions_of(record, "input", input);
}
