#include "io/formats/table/table_read.h"

#include "core/base/byte_order_mark.h"
#include "core/base/file_limits.h"
#include "core/base/sheet.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"
#include "io/formats/table/csv_read.h"
#include "io/formats/table/fcsv.h"
#include "io/formats/table/json_read.h"
#include "io/formats/table/markups.h"

#include <stdio.h>
#include <string.h>

/* Excel's "Unicode text", or a first line with a word and a delimiter. */
static bool starts_with_headings(const char *path)
{
    char line[256] = "";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    size_t length = fread(line, 1, sizeof line - 2, file);
    fclose(file);
    const char *start = vf_after_byte_order_mark(line);
    if (vf_is_utf16(line) && length >= 4)
        return !strchr("#+-.0123456789", line[line[0] == '\xff' ? 2 : 3]);
    return (g_ascii_isalpha(*start) || *start == '"' || *start & 0x80) &&
           strcspn(start, ",;\t") < strcspn(start, "\r\n");
}

bool vf_is_table_file(const char *path)
{
    for (const char *const *ending = VF_WORDS(".csv", ".tsv", ".json", ".fcsv"); *ending;
         ending++) {
        if (vf_path_has_extension(path, *ending))
            return true;
    }
    return vf_path_has_extension(path, ".txt") && starts_with_headings(path);
}

static vf_status check_file(const char *path, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    if (file->size > VF_MOST_TABLE_BYTES)
        return vf_fail(err, VF_EFORMAT, "%s: a table may have at most %d MiB", path,
                       VF_MOST_TABLE_BYTES >> 20);
    return VF_OK;
}

static vf_status read_json(const char *path, const char *text, vf_table **out, const char **format,
                           vf_error **err)
{
    json_auto_t *json = NULL;
    VF_TRY(vf_table_json_parse(path, text, &json, err));
    bool is_markups = vf_path_has_extension(path, ".mrk.json") || vf_are_markups(json);
    *format = is_markups ? "Slicer markups" : "JSON";
    vf_status status = (is_markups ? vf_markups_read : vf_json_table_read)(json, out, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", path);
    return status;
}

vf_status vf_read_table_format(const vf_table_request *request, vf_table **out, const char **format,
                               vf_error **err)
{
    const char *path = request->path;
    VF_TRY(check_file(path, err));
    g_autofree char *text = NULL;
    bool is_western = false;
    VF_TRY(vf_sheet_read(path, VF_MOST_TABLE_BYTES, &text, &is_western, err));
    if (is_western && request->warnings)
        vf_warn(request->warnings, "%s: " VF_WESTERN_WARNING, path);
    bool is_json = vf_path_has_extension(path, ".json");
    /* Under another name, its x and y must not pass for LPS. */
    bool is_fcsv = vf_path_has_extension(path, ".fcsv") || vf_is_fcsv(text);
    if (request->columns && (is_json || is_fcsv))
        return vf_fail(err, VF_EUSAGE,
                       "%s names its own columns; columns= is for CSV and plain text", path);
    if (is_json)
        return read_json(path, text, out, format, err);
    *format = is_fcsv ? "Slicer fiducials" : "CSV";
    return is_fcsv ? vf_fcsv_read(path, text, out, err)
                   : vf_csv_table_read(request, text, out, err);
}

vf_status vf_read_table(const vf_table_request *request, vf_table **out, vf_error **err)
{
    return vf_read_table_format(request, out, &(const char *){ NULL }, err);
}
