#include "io/formats/table/table_text.h"

#include "core/base/csv.h"
#include "core/base/typed_text.h"
#include "io/formats/table/cells.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <voxflow/io.h>

/* Without quotes it would be read as a number or a missing cell, or be trimmed. */
static bool needs_quotes(const char *cell)
{
    if (vf_cell_form_of(cell, &(char){ 0 }) != VF_CELL_TEXT)
        return true;
    const char *last = g_utf8_find_prev_char(cell, strchr(cell, '\0'));
    return vf_blank_length(cell) || (last && vf_blank_length(last));
}

void vf_table_append_headings(GString *text, const vf_table *table, char delimiter)
{
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        const char *name = vf_table_column_name(table, column);
        if (column > 0)
            g_string_append_c(text, delimiter);
        vf_csv_append_guarded(text, name, *name == '#' || needs_quotes(name));
    }
}

void vf_table_append_row(GString *text, const vf_table *table, size_t row, char delimiter)
{
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        const char *cell = vf_table_text(table, row, column);
        if (column > 0)
            g_string_append_c(text, delimiter);
        if (cell)
            vf_csv_append_guarded(text, cell, needs_quotes(cell));
        else
            vf_cell_append_number(text, vf_table_number(table, row, column));
    }
}

char *vf_table_to_csv(const vf_table *table, bool with_headings)
{
    GString *text = g_string_new("");
    if (with_headings) {
        vf_table_append_headings(text, table, ',');
        g_string_append_c(text, '\n');
    }
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        vf_table_append_row(text, table, row, ',');
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static void append_json_string(GString *text, const char *cell)
{
    g_autofree char *valid = g_utf8_make_valid(cell, -1);
    json_auto_t *string = json_string(valid);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(text, quoted);
    free(quoted);
}

void vf_table_append_object(GString *text, const vf_table *table, size_t row)
{
    g_string_append_c(text, '{');
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        const char *cell = vf_table_text(table, row, column);
        double number = vf_table_number(table, row, column);
        g_string_append(text, column ? ", " : "");
        append_json_string(text, vf_table_column_name(table, column));
        g_string_append(text, ": ");
        if (cell)
            append_json_string(text, cell);
        else if (isfinite(number))
            vf_cell_append_number(text, number);
        else
            g_string_append(text, "null");
    }
    g_string_append_c(text, '}');
}
