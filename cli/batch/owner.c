/* Whose results a case's folder holds, where cases are named after their inputs. */
#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"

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
    if (vf_is_web_address(spelling) || vf_is_web_address(input))
        return !g_str_equal(spelling, input);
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
