/* Whether an input, with the files that are read beside it, is a copy of a recorded one. */
#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"

#include <string.h>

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
