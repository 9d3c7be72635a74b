#include "io/formats/table/csv_headings.h"

#include "core/base/sheet.h"
#include "io/files/paths.h"
#include "io/formats/table/cells.h"

#include <string.h>

enum { ROWS_TO_COMPARE = 100 };

/* The cells of the next row; 0 at the end, or if it cannot be split. */
static guint count_cells(vf_csv_reader *reader)
{
    g_auto(GStrv) cells = NULL;
    return vf_sheet_next_row(reader, &cells, NULL) == VF_OK && cells ? g_strv_length(cells) : 0;
}

static bool has_rows_of(vf_csv_reader reader, guint width)
{
    for (int row = 0; row < ROWS_TO_COMPARE && *reader.at; row++) {
        if (count_cells(&reader) != width)
            return false;
    }
    return true;
}

static bool stands_outside_quotes(const char *row, char delimiter)
{
    for (bool is_quoted = false; *row && (is_quoted || !strchr("\r\n", *row)); row++) {
        is_quoted ^= *row == '"';
        if (!is_quoted && *row == delimiter)
            return true;
    }
    return false;
}

/* One that splits the first row, and of several the one that splits the next rows alike. */
static vf_status choose_delimiter(vf_csv_reader *reader, vf_error **err)
{
    char splitting = 0, fitting = 0;
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        vf_csv_reader trial = *reader;
        trial.delimiter = *delimiter;
        guint width = count_cells(&trial);
        if (width < 2)
            continue;
        if (!splitting)
            splitting = *delimiter;
        if (*delimiter == '\t' && vf_path_has_extension(reader->path, ".tsv"))
            break;
        if (!stands_outside_quotes(reader->at, *delimiter) || !has_rows_of(trial, width))
            continue;
        if (fitting)
            return vf_fail(err, VF_EFORMAT,
                           "%s: %s and '%c' both split the rows evenly; name the delimiter in a "
                           "first line such as sep=%c, and put headings in the next",
                           reader->path, fitting == ';' ? "';'" : "tabs", *delimiter, *delimiter);
        fitting = *delimiter;
    }
    reader->delimiter = fitting ? fitting : splitting;
    return VF_OK;
}

/* Quotes mark text, unless a program has put them around everything. */
static bool quotes_all(vf_csv_reader reader)
{
    while (*reader.at) {
        g_auto(GStrv) cells = NULL;
        if (vf_csv_read_row(&reader, &cells, NULL) != VF_OK)
            return false;
        for (int column = 0; cells[column]; column++) {
            if (*cells[column] && !reader.quoted[column])
                return false;
        }
    }
    return true;
}

struct census {
    guint filled, numbers, words;
    bool has_measurement; /* a number that would not name a column, as a year may */
};

static struct census census_of(const vf_csv_reader *reader, char **cells)
{
    struct census census = { 0 };
    for (int column = 0; cells[column]; column++) {
        census.filled += *cells[column] != '\0';
        vf_cell_form form = vf_cell_form_of(cells[column], &(char){ 0 });
        census.words += form == VF_CELL_TEXT;
        if (form < VF_CELL_NUMBER || (reader->quoted && reader->quoted[column]))
            continue;
        census.numbers++;
        census.has_measurement |= form != VF_CELL_NUMBER || *cells[column] == '-';
    }
    return census;
}

/* NumPy writes the headings as a remark, "# x,y,z", and people call a column "#" or "#id". */
static GStrv headings_in_remark(vf_csv_reader remark, guint width, bool numbers_follow)
{
    bool is_spaced = remark.at[1] == ' ';
    remark.at += remark.at[1] != remark.delimiter;
    remark.quoted = NULL;
    g_auto(GStrv) cells = NULL;
    if (vf_csv_read_row(&remark, &cells, NULL) != VF_OK || g_strv_length(cells) != width)
        return NULL;
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    bool names_several = census_of(&remark, cells).filled > 1;
    bool is_heading = names_several ? numbers_follow || !is_spaced : numbers_follow && width == 1;
    return is_heading ? g_steal_pointer(&cells) : NULL;
}

/* Returns a reader at the last of them, or a zeroed one. */
static vf_csv_reader skip_remarks(vf_csv_reader *reader)
{
    vf_csv_reader last = { 0 };
    for (vf_sheet_skip_empty_lines(reader); *reader->at == '#'; vf_sheet_skip_line(reader))
        last = *reader;
    return last;
}

vf_status vf_csv_take_headings(vf_csv_reader *reader, GStrv *out, vf_error **err)
{
    bool is_declared = vf_sheet_take_declared_delimiter(reader);
    vf_csv_reader remark = skip_remarks(reader);
    if (!is_declared)
        VF_TRY(choose_delimiter(reader, err));
    if (quotes_all(*reader))
        reader->quoted = NULL;

    vf_csv_reader after = *reader;
    g_auto(GStrv) first = NULL;
    VF_TRY(vf_sheet_next_row(&after, &first, err));
    if (!first)
        return vf_fail(err, VF_EFORMAT, "%s is empty; a table needs a row of headings",
                       reader->path);
    struct census census = census_of(&after, first);
    remark.delimiter = reader->delimiter;
    *out = remark.at ? headings_in_remark(remark, g_strv_length(first), census.numbers > 0) : NULL;
    if (*out)
        return VF_OK;
    if (census.has_measurement || (census.numbers > 0 && census.numbers == census.filled))
        return vf_fail(err, VF_EFORMAT,
                       "%s:%d: the first row holds numbers, not headings; name the columns, as in "
                       "columns=x,y,z for points in LPS mm, or columns=r,a,s in RAS",
                       reader->path, after.line);
    *reader = after;
    *out = g_steal_pointer(&first);
    return VF_OK;
}

/* One tab for each run of spaces and tabs between two cells. */
static char *with_tabs(const char *text)
{
    GString *copy = g_string_new("");
    for (bool has_cell = false; *text;) {
        size_t blanks = strspn(text, " \t");
        text += blanks;
        if (blanks && has_cell && !strchr("\r\n", *text))
            g_string_append_c(copy, '\t');
        if (*text) {
            has_cell = !strchr("\r\n", *text);
            g_string_append_c(copy, *text++);
        }
    }
    return g_string_free(copy, FALSE);
}

static guint width_with(vf_csv_reader reader, char delimiter)
{
    reader.delimiter = delimiter;
    return count_cells(&reader);
}

vf_status vf_csv_impose_headings(vf_csv_reader *reader, char **names, char **copy, vf_error **err)
{
    guint width = g_strv_length(names);
    bool is_split = vf_sheet_take_declared_delimiter(reader);
    skip_remarks(reader);
    for (const char *delimiter = "\t;,"; *delimiter && !is_split; delimiter++) {
        reader->delimiter = *delimiter;
        is_split = width_with(*reader, *delimiter) == width;
    }
    if (!is_split) {
        reader->at = *copy = with_tabs(reader->at);
        reader->delimiter = '\t';
    }
    if (quotes_all(*reader))
        reader->quoted = NULL;

    vf_csv_reader after = *reader;
    g_auto(GStrv) first = NULL, second = NULL;
    VF_TRY(vf_sheet_next_row(&after, &first, err));
    if (!first || g_strv_length(first) != width)
        return vf_fail(err, VF_EFORMAT,
                       "%s: columns= has %u names, but the first row does not have as many cells",
                       reader->path, width);
    bool is_words = census_of(&after, first).words == width;
    vf_csv_reader data = after;
    VF_TRY(vf_sheet_next_row(&after, &second, err));
    if (is_words && second && census_of(&after, second).numbers > 0)
        *reader = data;
    return VF_OK;
}
