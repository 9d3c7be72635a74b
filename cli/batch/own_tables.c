#include "cli/batch/own_tables.h"

#include "core/base/sheet.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"

#include <string.h>

void own_table_write_row(FILE *stream, const char *first, const char *const *others)
{
    g_autoptr(GString) line = g_string_new("");
    vf_csv_append_guarded(line, first, false);
    for (; *others; others++) {
        bool is_number = vf_parse_number(*others, &(double){ 0 });
        g_string_append_c(line, ',');
        (is_number ? vf_csv_append : vf_csv_append_guarded)(line, *others, false);
    }
    fprintf(stream, "%s\n", line->str);
}

/* The first one outside quotes in the headings. */
static char delimiter_of(const char *text)
{
    for (bool is_quoted = false; *text && (is_quoted || !strchr("\r\n", *text)); text++) {
        is_quoted ^= *text == '"';
        if (!is_quoted && strchr(",;\t", *text))
            return *text;
    }
    return ',';
}

vf_status own_table_open(const char *path, char **text, vf_csv_reader *reader, vf_error **err)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    VF_TRY(vf_read_small_file(path, G_MAXSIZE, &bytes, &length, err));
    *text = vf_sheet_decode(bytes, length, &(bool){ false });
    if (!*text)
        *text = g_utf8_make_valid(bytes, -1);
    *reader = (vf_csv_reader){ path, *text, delimiter_of(*text) };
    if (vf_sheet_take_declared_delimiter(reader))
        reader->at += strspn(reader->at, "\r\n");
    return VF_OK;
}

bool own_table_read(const char *path, GPtrArray *rows)
{
    g_autofree char *text = NULL;
    vf_csv_reader reader;
    if (own_table_open(path, &text, &reader, NULL) != VF_OK)
        return false;
    while (*reader.at) {
        g_auto(GStrv) cells = NULL;
        if (vf_csv_read_row(&reader, &cells, NULL) != VF_OK)
            return false;
        for (char **cell = cells; *cell; cell++)
            vf_csv_unguard(*cell);
        if (vf_sheet_first_text(cells))
            g_ptr_array_add(rows, g_steal_pointer(&cells));
    }
    return true;
}
