/* A first pass finds what each column holds and how decimals are marked; a second fills the table.
 */
#include "io/formats/table/csv_read.h"

#include "core/base/file_limits.h"
#include "core/base/sheet.h"
#include "io/formats/table/cells.h"
#include "io/formats/table/csv_headings.h"

#include <math.h>
#include <string.h>

struct column {
    bool is_filled, has_text, has_code;
};

struct sheet {
    const vf_table_request *request;
    vf_csv_reader reader;
    char **headings;
    guint width;
    struct column *columns;
    bool has_decimal_point, has_decimal_comma; /* in a cell that leaves no doubt */
};

static bool is_quoted(const vf_csv_reader *reader, guint column)
{
    return reader->quoted && reader->quoted[column];
}

static vf_cell_form form_in(const struct sheet *s, const char *cell, guint column, char *mark)
{
    char given = s->request->decimal_mark, delimiter = s->reader.delimiter;
    /* Between commas, a spreadsheet has to put 1,5 and 1,234.5 in quotes. */
    bool may_be_number = given && (delimiter == ',' || !delimiter) && strchr(cell, ',');
    if (s->request->as_text || (is_quoted(&s->reader, column) && !may_be_number))
        return VF_CELL_TEXT;
    vf_cell_form form = vf_cell_form_of(cell, mark);
    return form == VF_CELL_DECIMAL && given && *mark != given ? VF_CELL_TEXT : form;
}

/* Under a single heading, a delimiter in a cell shows that the heading was a title. */
static bool lacks_heading(const struct sheet *s, const char *cell, guint column)
{
    if (s->reader.delimiter)
        return column >= s->width || (column > 0 && !*s->headings[column]);
    return s->reader.quoted && !is_quoted(&s->reader, 0) && strpbrk(cell, ",;\t") &&
           vf_cell_form_of(cell, &(char){ 0 }) == VF_CELL_TEXT;
}

static vf_status survey_cell(struct sheet *s, const char *cell, guint column, vf_error **err)
{
    if (*cell && lacks_heading(s, cell, column))
        return vf_fail(err, VF_EFORMAT,
                       "%s:%d: '%.40s' has no heading; the first row must name every column, a "
                       "title above it must start with #, and a cell that holds the delimiter "
                       "needs quotes",
                       s->reader.path, s->reader.line, cell);
    if (column >= s->width)
        return VF_OK;
    char mark = 0;
    vf_cell_form form = form_in(s, cell, column, &mark);
    s->columns[column].is_filled |= *cell != '\0';
    s->columns[column].has_text |= form == VF_CELL_TEXT;
    s->columns[column].has_code |= form == VF_CELL_CODE;
    s->has_decimal_point |= form == VF_CELL_DECIMAL && mark == '.';
    s->has_decimal_comma |= form == VF_CELL_DECIMAL && mark == ',';
    return VF_OK;
}

/* Blank columns at the end, of which a spreadsheet may save thousands, do not count. */
static guint named_width(char **headings)
{
    guint width = g_strv_length(headings);
    while (width > 1 && !*headings[width - 1])
        width--;
    return width;
}

static vf_status survey(struct sheet *s, vf_error **err)
{
    for (size_t rows = 1; *s->reader.at; rows++) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(vf_sheet_next_row(&s->reader, &cells, err));
        if (cells && rows * s->width > VF_MOST_TABLE_CELLS)
            return vf_fail(err, VF_EFORMAT, "%s: a table may have at most %d cells", s->reader.path,
                           VF_MOST_TABLE_CELLS);
        for (guint column = 0; cells && cells[column]; column++)
            VF_TRY(survey_cell(s, cells[column], column, err));
    }
    return VF_OK;
}

/* R and pandas leave the first column, which numbers the rows, without a name. */
static const char *name_of(const struct sheet *s, guint column)
{
    if (*s->headings[column])
        return s->headings[column];
    return s->columns[column].is_filled ? "row" : NULL;
}

static vf_status new_table(const struct sheet *s, vf_table **out, vf_error **err)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const char **names = g_new0(const char *, s->width + 1);
    for (guint column = 0, count = 0; column < s->width; column++) {
        vf_csv_unguard(s->headings[column]);
        const char *name = name_of(s, column);
        if (name && !g_hash_table_add(seen, (char *)name))
            return vf_fail(err, VF_EFORMAT, "%s: two columns are called '%.40s'; rename one",
                           s->reader.path, name);
        if (name)
            names[count++] = name;
    }
    *out = vf_table_new(names);
    return VF_OK;
}

/* Whether 1.234 or 1,234 is known to have decimals. Semicolons go with decimal commas. */
static bool is_surely_decimal(const struct sheet *s, char mark)
{
    if (s->has_decimal_point || s->has_decimal_comma)
        return !(mark == '.' ? s->has_decimal_comma : s->has_decimal_point);
    return (mark == ',') == (s->reader.delimiter == ';');
}

/* Sets *number, or else *text. */
static vf_status read_cell(const struct sheet *s, char *cell, guint column, double *number,
                           const char **text, vf_error **err)
{
    char mark = '.', given = s->request->decimal_mark;
    vf_cell_form form = form_in(s, cell, column, &mark);
    const struct column *kind = &s->columns[column];
    if (kind->has_code || form == VF_CELL_TEXT || (form == VF_CELL_MISSING && kind->has_text)) {
        vf_csv_unguard(cell);
        *text = cell;
        return VF_OK;
    }
    if (form == VF_CELL_UNSURE && !given && !is_surely_decimal(s, mark))
        return vf_fail(err, VF_EFORMAT,
                       "%s:%d: the last three digits of '%s' may be thousands or decimals; say "
                       "which mark starts decimals with decimal=point or decimal=comma",
                       s->reader.path, s->reader.line, cell);
    if (form != VF_CELL_MISSING)
        *number = vf_cell_number(cell, given ? given : mark);
    return VF_OK;
}

static vf_status fill(struct sheet *s, vf_table *table, vf_error **err)
{
    g_autofree double *numbers = g_new(double, s->width);
    g_autofree const char **texts = g_new(const char *, s->width);
    char blank[] = "";
    while (*s->reader.at) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(vf_sheet_next_row(&s->reader, &cells, err));
        if (!cells)
            break;
        guint given = g_strv_length(cells), count = 0;
        for (guint column = 0; column < s->width; column++) {
            if (!name_of(s, column))
                continue;
            if (column >= given && s->reader.quoted)
                s->reader.quoted[column] = false;
            numbers[count] = NAN;
            texts[count] = NULL;
            VF_TRY(read_cell(s, column < given ? cells[column] : blank, column, &numbers[count],
                             &texts[count], err));
            count++;
        }
        size_t row = vf_table_add_row(table, numbers);
        for (guint column = 0; column < count; column++) {
            if (texts[column])
                vf_table_set_text(table, row, column, texts[column]);
        }
    }
    return VF_OK;
}

static vf_status split_names(const char *columns, GStrv *names, vf_error **err)
{
    *names = g_strsplit(columns, ",", -1);
    bool is_sound = **names && g_utf8_validate(columns, -1, NULL);
    for (char **name = *names; *name; name++)
        is_sound &= *g_strstrip(*name) != '\0';
    return is_sound ? VF_OK
                    : vf_fail(err, VF_EUSAGE, "columns= takes a name for each, as in x,y,z");
}

vf_status vf_csv_table_read(const vf_table_request *request, const char *text, vf_table **out,
                            vf_error **err)
{
    g_autofree bool *quoted = g_new0(bool, VF_CSV_MOST_COLUMNS);
    vf_csv_reader start = { request->path, text, .quoted = quoted };
    g_auto(GStrv) headings = NULL;
    g_autofree char *copy = NULL;
    if (request->columns) {
        VF_TRY(split_names(request->columns, &headings, err));
        VF_TRY(vf_csv_impose_headings(&start, headings, &copy, err));
    } else {
        VF_TRY(vf_csv_take_headings(&start, &headings, err));
    }

    guint width = named_width(headings);
    g_autofree struct column *columns = g_new0(struct column, width);
    struct sheet s = { request, start, headings, width, columns };
    VF_TRY(survey(&s, err));
    VF_AUTO(vf_table) table = NULL;
    VF_TRY(new_table(&s, &table, err));
    s.reader = start;
    VF_TRY(fill(&s, table, err));
    *out = VF_MOVE(table);
    return VF_OK;
}
