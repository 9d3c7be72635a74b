/* The table of --table, as spreadsheets save it. */
#include "cli/batch/csv.h"
#include "cli/batch/files.h"
#include "cli/batch/meter.h"
#include "core/base/text.h"

#include <string.h>

enum { MOST_TABLE_BYTES = 64 << 20 };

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

static vf_status read_text(const batch *b, const char *path, char **text, vf_error **err)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (read_file(path, MOST_TABLE_BYTES, &bytes, &length, err) != VF_OK)
        return VF_EUSAGE;
    /* The first is what Excel calls Unicode text, and the second its plain CSV in the West. */
    bool is_wide = g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff");
    bool is_western = !is_wide && !g_utf8_validate(bytes, -1, NULL);
    const char *encoding = is_wide ? "UTF-16" : is_western ? "WINDOWS-1252" : "UTF-8";
    *text = g_convert(bytes, (gssize)length, "UTF-8", encoding, NULL, &length, NULL);
    if (!*text || strlen(*text) < length)
        return vf_fail(err, VF_EUSAGE, "%s is not UTF-8 text; save it as \"CSV UTF-8\"", path);
    if (is_western)
        warn(b, path, "it is not UTF-8, so it is read as Windows-1252");
    return VF_OK;
}

static bool is_blank_at(const char *at)
{
    gunichar letter = g_utf8_get_char(at);
    return g_unichar_isspace(letter) || g_unichar_type(letter) == G_UNICODE_FORMAT;
}

/* Also of the no-break and zero-width spaces that come with pasted text. */
static void trim(char *cell)
{
    char *start = cell, *end = cell + strlen(cell);
    while (start < end && is_blank_at(start))
        start = g_utf8_next_char(start);
    while (start < end && is_blank_at(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    memmove(cell, start, (size_t)(end - start));
    cell[end - start] = '\0';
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

/* NULL for a blank row. */
static const char *first_text(char **cells)
{
    while (*cells && !**cells)
        cells++;
    return *cells;
}

/* Skips blank rows. *out stays NULL at the end. */
static vf_status next_row(csv_reader *reader, GStrv *out, vf_error **err)
{
    while (*reader->at && !*out) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(csv_read_row(reader, &cells, err));
        for (char **cell = cells; *cell; cell++)
            trim(*cell);
        if (first_text(cells))
            *out = g_steal_pointer(&cells);
    }
    return VF_OK;
}

/* Skips the remarks above them. NULL if there are none. */
static GStrv read_headings(csv_reader *reader, const char *const *params)
{
    for (;;) {
        g_auto(GStrv) cells = NULL;
        next_row(reader, &cells, NULL);
        if (!cells || *first_text(cells) != '#' || count_params(cells, params) > 0)
            return g_steal_pointer(&cells);
    }
}

/* The delimiter is the one that finds the most params. A table of one column has none. */
static vf_status find_headings(struct table *t, vf_error **err)
{
    csv_reader start = t->reader;
    g_autofree char *delimiters = g_strdup(",;\t");
    if (g_ascii_strncasecmp(start.at, "sep=", 4) == 0 && start.at[4]) {
        delimiters[0] = start.at[4];
        delimiters[1] = '\0';
        start.at += 5;
    }
    for (size_t i = strlen(delimiters) + 1; i-- > 0;) {
        csv_reader trial = start;
        trial.delimiter = delimiters[i];
        GStrv headings = read_headings(&trial, t->params);
        if (count_params(headings, t->params) > count_params(t->headings, t->params)) {
            g_strfreev(t->headings);
            t->headings = g_steal_pointer(&headings);
            t->reader = trial;
        }
        g_strfreev(headings);
    }
    g_autofree char *known = g_strjoinv(", ", (char **)t->params);
    return t->headings ? VF_OK
                       : vf_fail(err, VF_EUSAGE,
                                 "%s: the first row must hold the headings, but it names none of "
                                 "the params that a table can set (%s)",
                                 start.path, known);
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
        g_autofree char *hint = vf_suggest(lower, VF_WORDS(name));
        if (g_str_has_suffix(hint, "?") && !g_ptr_array_find(t->columns, *param, NULL))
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
        VF_TRY(next_row(&t->reader, &cells, err));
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
    VF_TRY(read_text(b, path, &text, err));
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GRegex) decimal_comma =
        g_regex_new("^[-+]?\\d*,\\d+([eE][-+]?\\d+)?(mm|vox)?$", 0, 0, NULL);
    g_autoptr(GRegex) thousands =
        g_regex_new("^[-+]?[1-9]\\d{0,2}(\\.\\d{3}(,\\d+)?|,\\d{3}(\\.\\d+)?)$", 0, 0, NULL);
    struct table t = { b, params, { path, text }, NULL, columns, decimal_comma, thousands };
    t.reader.at += g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    vf_status status = take_table(&t, rows, err);
    g_strfreev(t.headings);
    return status;
}
