#include "cli/batch/csv.h"

#include "core/base/text.h"

#include <string.h>

/* A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first. */
static bool starts_formula(const char *cell)
{
    return *cell && strchr("=+-@\t\r", *cell);
}

static bool ends_cell(const csv_reader *reader)
{
    return *reader->at == reader->delimiter || strchr("\r\n", *reader->at);
}

static vf_status read_quoted(csv_reader *reader, GString *cell, vf_error **err)
{
    for (reader->at++; reader->at[0] != '"' || reader->at[1] == '"'; reader->at++) {
        if (!*reader->at)
            return vf_fail(err, VF_EUSAGE, "%s:%d: a quote is never closed", reader->path,
                           reader->line);
        reader->at += *reader->at == '"';
        reader->lines_read += *reader->at == '\n';
        g_string_append_c(cell, *reader->at);
    }
    reader->at += 1 + strspn(reader->at + 1, " ");
    if (!ends_cell(reader))
        return vf_fail(err, VF_EUSAGE, "%s:%d: text follows a closing quote", reader->path,
                       reader->line);
    return VF_OK;
}

vf_status csv_read_row(csv_reader *reader, GStrv *cells, vf_error **err)
{
    reader->line = ++reader->lines_read;
    g_autoptr(GStrvBuilder) row = g_strv_builder_new();
    g_autoptr(GString) cell = g_string_new("");
    for (int column = 0;; column++, reader->at++) {
        if (column == CSV_MOST_COLUMNS)
            return vf_fail(err, VF_EUSAGE, "%s:%d: a row may have at most %d cells", reader->path,
                           reader->line, CSV_MOST_COLUMNS);
        g_string_truncate(cell, 0);
        reader->at += strspn(reader->at, " ");
        if (*reader->at == '"')
            VF_TRY(read_quoted(reader, cell, err));
        while (!ends_cell(reader))
            g_string_append_c(cell, *reader->at++);
        g_strv_builder_add(row, cell->str);
        if (strchr("\r\n", *reader->at))
            break;
    }
    reader->at += *reader->at == '\r';
    reader->at += *reader->at == '\n';
    *cells = g_strv_builder_end(row);
    return VF_OK;
}

void csv_unmark(char *cell)
{
    if (*cell == '\'' && starts_formula(cell + 1))
        memmove(cell, cell + 1, strlen(cell));
}

static void write_cell(FILE *stream, const char *cell, bool may_be_number)
{
    double number;
    bool needs_mark = starts_formula(cell) && !(may_be_number && vf_parse_number(cell, &number));
    if (!needs_mark && !strpbrk(cell, ",;\"\r\n\t")) {
        fputs(cell, stream);
        return;
    }
    g_autoptr(GString) doubled = g_string_new(cell);
    g_string_replace(doubled, "\"", "\"\"", 0);
    fprintf(stream, "\"%s%s\"", needs_mark ? "'" : "", doubled->str);
}

void csv_write_row(FILE *stream, const char *first, const char *const *others)
{
    write_cell(stream, first, false);
    for (; *others; others++) {
        fputc(',', stream);
        write_cell(stream, *others, true);
    }
    fputc('\n', stream);
}
