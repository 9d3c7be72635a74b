#include "core/base/csv.h"

#include <string.h>

static bool ends_row(char letter)
{
    return !letter || letter == '\r' || letter == '\n';
}

static bool ends_cell(const vf_csv_reader *reader)
{
    return *reader->at == reader->delimiter || ends_row(*reader->at);
}

static void skip_padding(vf_csv_reader *reader)
{
    while ((*reader->at == ' ' || *reader->at == '\t') && !ends_cell(reader))
        reader->at++;
}

static vf_status read_quoted(vf_csv_reader *reader, GString *cell, vf_error **err)
{
    for (reader->at++; reader->at[0] != '"' || reader->at[1] == '"'; reader->at++) {
        if (!*reader->at)
            return vf_fail(err, VF_EFORMAT, "%s:%d: a quote is never closed", reader->path,
                           reader->line);
        reader->at += *reader->at == '"';
        reader->lines_read += *reader->at == '\n';
        g_string_append_c(cell, *reader->at);
    }
    reader->at++;
    skip_padding(reader);
    if (!ends_cell(reader))
        return vf_fail(err, VF_EFORMAT, "%s:%d: text follows a closing quote", reader->path,
                       reader->line);
    return VF_OK;
}

vf_status vf_csv_read_row(vf_csv_reader *reader, GStrv *cells, vf_error **err)
{
    reader->line = ++reader->lines_read;
    g_autoptr(GStrvBuilder) row = g_strv_builder_new();
    g_autoptr(GString) cell = g_string_new("");
    for (int column = 0;; column++, reader->at++) {
        if (column == VF_CSV_MOST_COLUMNS)
            return vf_fail(err, VF_EFORMAT, "%s:%d: a row may have at most %d cells", reader->path,
                           reader->line, VF_CSV_MOST_COLUMNS);
        g_string_truncate(cell, 0);
        skip_padding(reader);
        if (reader->quoted)
            reader->quoted[column] = *reader->at == '"';
        if (*reader->at == '"')
            VF_TRY(read_quoted(reader, cell, err));
        while (!ends_cell(reader))
            g_string_append_c(cell, *reader->at++);
        g_strv_builder_add(row, cell->str);
        if (ends_row(*reader->at))
            break;
    }
    reader->at += *reader->at == '\r';
    reader->at += *reader->at == '\n';
    *cells = g_strv_builder_end(row);
    return VF_OK;
}

void vf_csv_append(GString *line, const char *cell, bool quote)
{
    quote |= strpbrk(cell, ",;\"\r\n\t") != NULL;
    g_string_append(line, quote ? "\"" : "");
    for (; *cell; cell++)
        g_string_append_len(line, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
    g_string_append(line, quote ? "\"" : "");
}

/* Text that has apostrophes there already gets one more, so that it reads back the same. */
static bool needs_guard(const char *cell)
{
    cell += strspn(cell, "'");
    return *cell && strchr("=+-@\t\r", *cell);
}

void vf_csv_append_guarded(GString *line, const char *cell, bool quote)
{
    g_autofree char *guarded = needs_guard(cell) ? g_strconcat("'", cell, NULL) : NULL;
    vf_csv_append(line, guarded ? guarded : cell, quote || guarded);
}

void vf_csv_unguard(char *cell)
{
    if (*cell == '\'' && needs_guard(cell))
        memmove(cell, cell + 1, strlen(cell));
}
