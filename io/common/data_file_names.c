#include "io/common/data_file_names.h"

#include "io/files/paths.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"

#include <string.h>

static void add_path(const vf_text_header *header, const char *name, GPtrArray *paths)
{
    g_autofree char *folder = g_path_get_dirname(vf_text_header_path(header));
    g_ptr_array_add(paths, g_path_is_absolute(name) ? g_strdup(name)
                                                    : g_build_filename(folder, name, NULL));
}

static vf_status add_listed(vf_text_header *header, GPtrArray *paths, vf_error **err)
{
    for (;;) {
        char *line = NULL;
        VF_TRY(vf_text_header_line(header, &line, err));
        if (!line)
            return VF_OK;
        if (*line)
            add_path(header, line, paths);
    }
}

/* The pattern is taken apart, since text from a file must never reach printf as a format. */
static vf_status add_numbered(const vf_text_header *header, const char *field,
                              const GMatchInfo *match, GPtrArray *paths, vf_error **err)
{
    enum { BEFORE = 1, ZEROS, WIDTH, AFTER, FIRST, LAST, STEP };
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    int width = (int)g_ascii_strtoll(parts[WIDTH], NULL, 10);
    int64_t first = g_ascii_strtoll(parts[FIRST], NULL, 10);
    int64_t last = g_ascii_strtoll(parts[LAST], NULL, 10);
    int64_t step = parts[STEP] ? g_ascii_strtoll(parts[STEP], NULL, 10) : 1;
    int64_t count = step ? (last - first) / step + 1 : 0;
    if (count < 1)
        return vf_text_header_refuse(header, field, "a pattern with its first, last and step", err);
    if (count > VF_MOST_DATA_FILES)
        return vf_fail(err, VF_EFORMAT, "%s: the pattern names more than the limit of %d files",
                       vf_text_header_path(header), VF_MOST_DATA_FILES);
    for (int64_t i = 0; i < count; i++) {
        g_autofree char *name = vf_format(*parts[ZEROS] ? "%s%0*d%s" : "%s%*d%s", parts[BEFORE],
                                          width, (int)(first + i * step), parts[AFTER]);
        add_path(header, name, paths);
        if (!g_file_test(paths->pdata[paths->len - 1], G_FILE_TEST_EXISTS))
            return vf_fail(err, VF_EIO, "%s: its data file %s is missing",
                           vf_text_header_path(header), name);
    }
    return VF_OK;
}

vf_status vf_data_file_paths(vf_text_header *header, const char *name, GPtrArray *paths,
                             vf_error **err)
{
    const char *value = vf_text_header_get(header, name);
    if (!value || !*value)
        return vf_text_header_refuse(header, name, "the name of a file", err);
    if (g_regex_match_simple("^LIST(\\s+\\dD?)?$", value, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return add_listed(header, paths, err);

    g_autoptr(GRegex) numbered = g_regex_new("^([^%]*)%([0.]?)(\\d{0,2})[diu](\\S*)\\s+(-?\\d{1,9})"
                                             "\\s+(-?\\d{1,9})(?:\\s+(-?\\d{1,9}))?(?:\\s+\\d)?$",
                                             G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(numbered, value, 0, &match))
        return add_numbered(header, name, match, paths, err);
    add_path(header, value, paths);
    return VF_OK;
}

static bool mentions(const char *header_path, const char *data_path)
{
    g_autofree char *text = NULL, *name = g_path_get_basename(data_path);
    return g_file_test(header_path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(header_path, &text, NULL, NULL) && strstr(text, name);
}

char *vf_data_file_path(const char *header_path, const char *extension)
{
    bool is_nrrd = vf_path_has_extension(header_path, ".nhdr");
    const char *own = is_nrrd ? ".nhdr" : ".mhd";
    g_autofree char *usual = vf_path_swap_extension(header_path, own, extension);
    g_autofree char *twin = vf_path_swap_extension(header_path, own, is_nrrd ? ".mhd" : ".nhdr");
    return mentions(twin, usual) ? g_strconcat(header_path, extension, NULL)
                                 : g_steal_pointer(&usual);
}

vf_status vf_data_file_name(const char *data_path, char **name, vf_error **err)
{
    g_autofree char *base = g_path_get_basename(data_path);
    if (strpbrk(base, "%\r\n"))
        return vf_fail(err, VF_EUSAGE,
                       "%s: a header cannot name a file with %% or a line break in its name; "
                       "choose another name",
                       data_path);
    /* Teem would see a list of files, or a drive letter. */
    bool misleads = g_regex_match_simple("^(\\s|LIST|SKIPLIST|.:)", base, G_REGEX_RAW, 0);
    *name = g_strconcat(misleads ? "./" : "", base, NULL);
    return VF_OK;
}
