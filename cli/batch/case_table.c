/* The table of --table: what its headings and cells mean. */
#include "cli/batch/batch.h"
#include "cli/batch/sheet.h"
#include "core/base/text.h"

#include <string.h>

enum { MOST_ROWS = 1000000, MOST_CELLS = 10000000, MOST_REMARKS = 100 };

struct table {
    const batch *b;
    const char *const *params;
    csv_reader reader;
    GStrv headings;
    GPtrArray *columns; /* the param that each sets, or NULL */
    GRegex *decimal_comma, *thousands;
};

static void warn(const batch *b, const char *path, const char *message)
{
    g_autofree char *warning = g_strconcat(path, ": ", message, NULL), *shown = printable(warning);
    if (!b->quiet)
        print_warning(NULL, shown);
}

static const char *find_param(const char *heading, const char *const *params)
{
    g_autofree char *name = g_strdelimit(g_strdup(heading), " -", '_');
    const char *found = NULL;
    for (; *params; params++) {
        if (g_str_equal(*params, name) || (!found && g_ascii_strcasecmp(*params, name) == 0))
            found = *params;
    }
    return found;
}

static guint count_params(char **cells, const char *const *params)
{
    guint count = 0;
    for (; cells && *cells; cells++)
        count += find_param(*cells, params) != NULL;
    return count;
}

/* Skips the remarks above them. NULL if there are none. */
static GStrv read_headings(csv_reader *reader, const char *const *params, vf_error **err)
{
    for (int remarks = 0; remarks <= MOST_REMARKS; remarks++) {
        g_auto(GStrv) cells = NULL;
        sheet_next_row(reader, &cells, err);
        if (!cells || *sheet_first_text(cells) != '#' || count_params(cells, params) > 0)
            return g_steal_pointer(&cells);
    }
    vf_fail(err, VF_EUSAGE, "%s may have at most %d remarks above its headings", reader->path,
            MOST_REMARKS);
    return NULL;
}

/* The delimiter is the one that finds the most params. A table of one column has none. */
static vf_status find_headings(struct table *t, vf_error **err)
{
    csv_reader start = t->reader;
    g_autofree char *delimiters = g_strdup(",;\t");
    if (g_ascii_strncasecmp(start.at, "sep=", 4) == 0 &&
        (g_ascii_ispunct(start.at[4]) || start.at[4] == '\t')) {
        delimiters[0] = start.at[4];
        delimiters[1] = '\0';
        start.at += 5;
    }
    VF_AUTO(vf_error) why = NULL; /* with the first delimiter, which is tried last */
    for (size_t i = strlen(delimiters) + 1; i-- > 0;) {
        csv_reader trial = start;
        trial.delimiter = delimiters[i];
        GStrv headings = read_headings(&trial, t->params, i ? NULL : &why);
        if (count_params(headings, t->params) > count_params(t->headings, t->params)) {
            g_strfreev(t->headings);
            t->headings = g_steal_pointer(&headings);
            t->reader = trial;
        }
        g_strfreev(headings);
    }
    if (t->headings)
        return VF_OK;
    g_autofree char *known = g_strjoinv(", ", (char **)t->params);
    if (why)
        vf_fail(err, VF_EUSAGE, "%s", vf_error_message(why));
    vf_fail(err, VF_EUSAGE,
            "%s: the first row must hold the headings, but it names none of the params that a "
            "table can set (%s)",
            start.path, known);
    return VF_EUSAGE;
}

static vf_status check_size(const struct table *t, vf_error **err)
{
    if (sheet_has_more_rows(&t->reader, MIN(MOST_ROWS, MOST_CELLS / g_strv_length(t->headings))))
        return vf_fail(err, VF_EUSAGE, "%s may have at most %d rows and %d cells", t->reader.path,
                       MOST_ROWS, MOST_CELLS);
    return VF_OK;
}

static bool is_note(const struct table *t, guint column)
{
    return !t->columns->pdata[column] && *t->headings[column] && *t->headings[column] != '#';
}

/* A misspelt param would quietly keep its default for a whole cohort. */
static vf_status check_note(const struct table *t, const char *heading, vf_error **err)
{
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    if (g_str_equal(lower, "out"))
        return vf_fail(err, VF_EUSAGE, "%s:%d: --out sets out; the column `case` names the folders",
                       t->reader.path, t->reader.line);
    for (const char *const *param = t->params; *param; param++) {
        g_autofree char *name = g_ascii_strdown(*param, -1);
        if (vf_nearest_name(lower, VF_WORDS(name)) && !g_ptr_array_find(t->columns, *param, NULL))
            return vf_fail(err, VF_EUSAGE,
                           "%s:%d: the heading '%s' is no param; did you mean '%s'? If not, start "
                           "it with #",
                           t->reader.path, t->reader.line, heading, *param);
    }
    return VF_OK;
}

static void take_notes(const struct table *t, char **cells)
{
    json_t *notes = json_array();
    guint count = g_strv_length(cells);
    for (guint i = 0; i < t->columns->len; i++) {
        if (is_note(t, i))
            json_array_append_new(notes, json_string(i < count ? cells[i] : ""));
    }
    json_array_append_new(t->b->notes, notes);
}

static vf_status take_headings(struct table *t, vf_error **err)
{
    VF_TRY(find_headings(t, err));
    VF_TRY(check_size(t, err));
    for (char **heading = t->headings; *heading; heading++) {
        const char *param = find_param(*heading, t->params);
        if (param && g_ptr_array_find(t->columns, param, NULL))
            return vf_fail(err, VF_EUSAGE, "%s:%d: two columns set '%s'", t->reader.path,
                           t->reader.line, param);
        g_ptr_array_add(t->columns, (char *)param);
    }
    g_autoptr(GString) listed = g_string_new("");
    for (guint i = 0; i < t->columns->len; i++) {
        if (!is_note(t, i))
            continue;
        VF_TRY(check_note(t, t->headings[i], err));
        g_string_append(listed, listed->len ? ", " : "these columns only go into the summary: ");
        g_string_append(listed, t->headings[i]);
    }
    if (listed->len)
        warn(t->b, t->reader.path, listed->str);
    take_notes(t, t->headings);
    return VF_OK;
}

/* In a table that is split at commas, a quoted 1,5 is a list. */
static vf_status mend_number(const struct table *t, const char *param, char *cell, vf_error **err)
{
    char delimiter = t->reader.delimiter;
    if (delimiter == ',' || g_str_equal(param, "case") || g_str_equal(param, "input"))
        return VF_OK;
    bool has_point = strchr(cell, '.'), has_comma = strchr(cell, ',');
    bool is_plain = delimiter == ';' ? !has_point : !has_comma;
    if (!is_plain && g_regex_match(t->thousands, cell, 0, NULL))
        return vf_fail(err, VF_EUSAGE,
                       "%s:%d: %s is '%s', whose three digits may be thousands or decimals; "
                       "write it without grouping, or with a fourth decimal",
                       t->reader.path, t->reader.line, param, cell);
    if (g_regex_match(t->decimal_comma, cell, 0, NULL))
        g_strdelimit(cell, ",", '.');
    return VF_OK;
}

static vf_status take_row(const struct table *t, char **cells, json_t *rows, vf_error **err)
{
    json_auto_t *row = json_object();
    bool is_case = false;
    for (guint i = 0; cells[i]; i++) {
        if (!*cells[i])
            continue;
        if (i >= t->columns->len || !*t->headings[i])
            return vf_fail(err, VF_EUSAGE,
                           "%s:%d: '%s' in column %u has no heading; a value that holds the "
                           "delimiter needs quotes",
                           t->reader.path, t->reader.line, cells[i], i + 1);
        is_case |= *t->headings[i] != '#';
        const char *param = t->columns->pdata[i];
        if (param) {
            VF_TRY(mend_number(t, param, cells[i], err));
            json_object_set_new(row, param, json_string(cells[i]));
        }
    }
    if (is_case) {
        json_array_append(rows, row);
        take_notes(t, cells);
    }
    return VF_OK;
}

static vf_status take_table(struct table *t, json_t *rows, vf_error **err)
{
    VF_TRY(take_headings(t, err));
    while (*t->reader.at) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(sheet_next_row(&t->reader, &cells, err));
        if (cells)
            VF_TRY(take_row(t, cells, rows, err));
    }
    if (json_array_size(rows) == 0)
        return vf_fail(err, VF_EUSAGE, "%s has no case: it needs headings, and a row for each",
                       t->reader.path);
    return VF_OK;
}

vf_status case_table_read(batch *b, const char *path, const char *const *params, json_t *rows,
                          vf_error **err)
{
    g_autofree char *text = NULL;
    bool is_western = false;
    VF_TRY(sheet_read(path, &text, &is_western, err));
    if (is_western)
        warn(b, path, "it is not UTF-8, so it is read as Windows-1252");
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GRegex) decimal_comma =
        g_regex_new("^[-+]?\\d*,\\d+([eE][-+]?\\d+)?(mm|vox)?$", 0, 0, NULL);
    g_autoptr(GRegex) thousands =
        g_regex_new("^[-+]?[1-9]\\d{0,2}(\\.\\d{3}(,\\d+)?|,\\d{3}(\\.\\d+)?)$", 0, 0, NULL);
    struct table t = { b, params, { path, text }, NULL, columns, decimal_comma, thousands };
    vf_status status = take_table(&t, rows, err);
    g_strfreev(t.headings);
    return status;
}
