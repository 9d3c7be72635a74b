/* The table of --table: what its headings and cells mean. */
#include "cli/batch/batch.h"
#include "cli/batch/headings.h"
#include "core/base/sheet.h"
#include "core/base/text.h"

#include <string.h>

enum { MOST_BYTES = 64 << 20, MOST_ROWS = 1000000, MOST_CELLS = 10000000 };

static const char total_words[] =
    "^((grand |sub)?total[es]?|sum|summe|somme|suma|gesamt|insgesamt|totaal|mean|average|median|"
    "mittelwert|moyenne|count)( *[:(].*| (of )?(all |the "
    ")?(cases|rows|scans|subjects|patients):?)?$";

/* Unlike `mean`, these are no likely names of cases. */
static const char sum_words[] = "total|^sum|^somme|gesamt|totaal";

static const char path_shapes[] =
    "^(/|~/|[a-z]:\\\\)\\w|\\.(nii|nrrd|nhdr|mh[ad]|hdr|img|dcm|tiff?|png|jpe?g|zarr)(\\.gz|/)?$";

struct table {
    const batch *b;
    const char *const *params;
    vf_csv_reader reader;
    GStrv headings;
    GPtrArray *columns; /* the param that each sets, or NULL */
    GRegex *decimal_comma, *thousands, *total, *path;
};

static void warn(const batch *b, const char *path, const char *message)
{
    g_autofree char *warning = g_strconcat(path, ": ", message, NULL), *shown = printable(warning);
    if (!b->quiet)
        print_warning(NULL, shown);
}

static vf_status check_size(const struct table *t, vf_error **err)
{
    vf_csv_reader ahead = t->reader;
    vf_sheet_skip_empty_lines(&ahead);
    for (guint rows = MIN(MOST_ROWS, MOST_CELLS / g_strv_length(t->headings));
         *ahead.at && rows > 0; rows--)
        vf_sheet_skip_line(&ahead);
    if (*ahead.at)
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
    VF_TRY(headings_find(&t->reader, t->params, &t->headings, err));
    VF_TRY(check_size(t, err));
    for (char **heading = t->headings; *heading; heading++) {
        const char *param = heading_param(*heading, t->params);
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

/* NULL if the table has no column for that param. */
static const char *cell_of(const struct table *t, char **cells, const char *param)
{
    for (guint i = 0; i < t->columns->len; i++) {
        if (g_strcmp0(t->columns->pdata[i], param) == 0)
            return i < g_strv_length(cells) ? cells[i] : "";
    }
    return NULL;
}

static bool has_any_case_cell(const struct table *t, char **cells)
{
    for (guint i = 0; cells[i]; i++) {
        if (*cells[i] && (i >= t->columns->len || *t->headings[i] != '#'))
            return true;
    }
    return false;
}

/* A spreadsheet's total starts with a word for it, or else is the last row and has no name. */
static bool is_total(const struct table *t, char **cells)
{
    const char *name = cell_of(t, cells, "case"), *first = vf_sheet_first_text(cells);
    double number;
    return g_regex_match(t->total, first, 0, NULL) ||
           (!*t->reader.at && !*cells[0] && !(name && *name) && vf_parse_number(first, &number));
}

/* Under `input`, a total has its word, a count, or nothing. */
static bool may_be_no_case(const struct table *t, char **cells)
{
    const char *input = cell_of(t, cells, "input"), *first = vf_sheet_first_text(cells);
    if (!input)
        return !*t->reader.at && g_regex_match(t->total, first, 0, NULL) &&
               g_regex_match_simple(sum_words, first, G_REGEX_CASELESS, 0);
    return !*input || ((input == first || vf_parse_number(input, &(double){ 0 })) &&
                       is_total(t, cells) && !g_file_test(input, G_FILE_TEST_EXISTS));
}

/* A row without an input must not run on the default one, and a case must not vanish either. */
static vf_status judge_row(const struct table *t, char **cells, bool *is_case, vf_error **err)
{
    const char *first = vf_sheet_first_text(cells);
    *is_case = has_any_case_cell(t, cells);
    if (!*is_case || !may_be_no_case(t, cells))
        return VF_OK;
    *is_case = false;
    if (*first == '#')
        return VF_OK;
    if (is_total(t, cells)) {
        g_autofree char *message =
            g_strdup_printf("line %d has no input, and is passed over as a total", t->reader.line);
        warn(t->b, t->reader.path, message);
        return VF_OK;
    }
    const char *name = cell_of(t, cells, "case");
    g_autofree char *number = g_strdup_printf("case-%zu", json_array_size(t->b->notes));
    return vf_fail(
        err, VF_EUSAGE,
        "%s:%d: param 'input' has no value for the case %s; fill it in, or start the row "
        "with # if it is no case",
        t->reader.path, t->reader.line, name && *name ? name : number);
}

/* The file may be absent, as when the command runs in another folder. */
static bool names_a_file(const struct table *t, const char *cell)
{
    return g_regex_match(t->path, cell, 0, NULL) ||
           (strpbrk(cell, "./") && cell[strspn(cell, "./")] &&
            g_file_test(cell, G_FILE_TEST_EXISTS));
}

/* Under a heading such as `file`, the scans would be mere notes, and all cases run on one input. */
static vf_status check_inputs_are_used(const struct table *t, char **cells, vf_error **err)
{
    if (cell_of(t, cells, "input") || !g_strv_contains(t->params, "input"))
        return VF_OK;
    for (guint i = 0; cells[i] && i < t->columns->len; i++) {
        if (is_note(t, i) && names_a_file(t, cells[i]))
            return vf_fail(err, VF_EUSAGE,
                           "%s:%d: the column '%s' names a file, but no column sets 'input'; call "
                           "it input, or start its heading with #",
                           t->reader.path, t->reader.line, t->headings[i]);
    }
    return VF_OK;
}

static vf_status take_row(const struct table *t, char **cells, json_t *rows, vf_error **err)
{
    bool is_case = false;
    VF_TRY(judge_row(t, cells, &is_case, err));
    if (!is_case)
        return VF_OK;
    VF_TRY(check_inputs_are_used(t, cells, err));
    json_auto_t *row = json_object();
    for (guint i = 0; cells[i]; i++) {
        if (!*cells[i])
            continue;
        if (i >= t->columns->len || !*t->headings[i])
            return vf_fail(err, VF_EUSAGE,
                           "%s:%d: '%s' in column %u has no heading; a value that holds the "
                           "delimiter needs quotes",
                           t->reader.path, t->reader.line, cells[i], i + 1);
        const char *param = t->columns->pdata[i];
        if (param) {
            VF_TRY(mend_number(t, param, cells[i], err));
            json_object_set_new(row, param, json_string(cells[i]));
        }
    }
    json_array_append(rows, row);
    take_notes(t, cells);
    return VF_OK;
}

static vf_status take_table(struct table *t, json_t *rows, vf_error **err)
{
    VF_TRY(take_headings(t, err));
    while (*t->reader.at) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(vf_sheet_next_row(&t->reader, &cells, err));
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
    if (vf_sheet_read(path, MOST_BYTES, &text, &is_western, err) != VF_OK)
        return VF_EUSAGE;
    if (is_western)
        warn(b, path, VF_WESTERN_WARNING);
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GRegex) decimal_comma =
        g_regex_new("^[-+]?\\d*,\\d+([eE][-+]?\\d+)?(mm|vox)?$", 0, 0, NULL);
    g_autoptr(GRegex) thousands =
        g_regex_new("^[-+]?[1-9]\\d{0,2}(\\.\\d{3}(,\\d+)?|,\\d{3}(\\.\\d+)?)$", 0, 0, NULL);
    g_autoptr(GRegex) total = g_regex_new(total_words, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) file = g_regex_new(path_shapes, G_REGEX_CASELESS, 0, NULL);
    struct table t = { b,     params, { path, text }, NULL, columns, decimal_comma, thousands,
                       total, file };
    vf_status status = take_table(&t, rows, err);
    g_strfreev(t.headings);
    /* The table is part of the command, so whatever is wrong with it is a wrong use. */
    return status == VF_OK ? VF_OK : VF_EUSAGE;
}
