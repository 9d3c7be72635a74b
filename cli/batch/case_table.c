/* The table of --table, as spreadsheets save it. */
#include "cli/batch/csv.h"
#include "cli/batch/files.h"

#include <string.h>

enum { MOST_TABLE_BYTES = 64 << 20 };

struct table {
    csv_reader reader;
    GPtrArray *columns; /* the param that each sets; NULL for notes, "" if it has no heading */
    GRegex *decimal_comma, *thousands;
};

static vf_status read_text(const char *path, char **text, vf_error **err)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (read_file(path, MOST_TABLE_BYTES, &bytes, &length, err) != VF_OK)
        return VF_EUSAGE;
    /* That is what Excel calls Unicode text. */
    bool is_wide = g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff");
    *text = g_convert(bytes, (gssize)length, "UTF-8", is_wide ? "UTF-16" : "UTF-8", NULL, &length,
                      NULL);
    if (!*text || strlen(*text) < length)
        return vf_fail(err, VF_EUSAGE, "%s is not UTF-8 text; save it as \"CSV UTF-8\"", path);
    return VF_OK;
}

/* No param has a delimiter in its name, so the first one outside quotes is the table's. */
static void find_delimiter(csv_reader *reader)
{
    if (g_ascii_strncasecmp(reader->at, "sep=", 4) == 0 && reader->at[4]) {
        reader->delimiter = reader->at[4];
        reader->at += 5;
        return;
    }
    bool quoted = false;
    for (const char *at = reader->at + strspn(reader->at, " \r\n"); *at; at++) {
        quoted ^= *at == '"';
        if (!quoted && strchr(",;\t\r\n", *at)) {
            reader->delimiter = strchr("\r\n", *at) ? '\0' : *at;
            return;
        }
    }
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

static vf_status take_header(struct table *t, char **cells, const char *const *params,
                             vf_error **err)
{
    for (; *cells; cells++) {
        bool sets_param = **cells && **cells != '#';
        const char *param = sets_param ? find_param(*cells, params) : **cells ? NULL : "";
        if (sets_param && !param) {
            g_autofree char *known = g_strjoinv(", ", (char **)params);
            return vf_fail(err, VF_EUSAGE,
                           "%s:%d: the heading '%s' is none of the params that a table can set "
                           "(%s); the first row must hold the headings, and a column of notes "
                           "needs one that starts with #",
                           t->reader.path, t->reader.line, *cells, known);
        }
        if (sets_param && g_ptr_array_find(t->columns, param, NULL))
            return vf_fail(err, VF_EUSAGE, "%s:%d: two columns set '%s'", t->reader.path,
                           t->reader.line, param);
        g_ptr_array_add(t->columns, (char *)param);
    }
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
    guint count = g_strv_length(cells);
    for (guint i = 0; i < count; i++) {
        const char *param = i < t->columns->len ? t->columns->pdata[i] : "";
        if (!param || !*cells[i])
            continue;
        if (!*param)
            return vf_fail(err, VF_EUSAGE,
                           "%s:%d: '%s' in column %u has no heading; a value that holds the "
                           "delimiter needs quotes",
                           t->reader.path, t->reader.line, cells[i], i + 1);
        VF_TRY(mend_number(t, param, cells[i], err));
        json_object_set_new(row, param, json_string(cells[i]));
    }
    if (json_object_size(row) > 0)
        json_array_append(rows, row);
    return VF_OK;
}

vf_status case_table_read(const char *path, const char *const *params, json_t *rows, vf_error **err)
{
    g_autofree char *text = NULL;
    VF_TRY(read_text(path, &text, err));
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GRegex) decimal_comma =
        g_regex_new("^[-+]?\\d*,\\d+([eE][-+]?\\d+)?(mm|vox)?$", 0, 0, NULL);
    g_autoptr(GRegex) thousands =
        g_regex_new("^[-+]?[1-9]\\d{0,2}(\\.\\d{3}(,\\d+)?|,\\d{3}(\\.\\d+)?)$", 0, 0, NULL);
    struct table t = { { path, text }, columns, decimal_comma, thousands };
    t.reader.at += g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    find_delimiter(&t.reader);
    while (*t.reader.at) {
        g_auto(GStrv) cells = NULL;
        VF_TRY(csv_read_row(&t.reader, &cells, err));
        bool is_blank = true; /* or a remark above the headings */
        for (char **cell = cells; *cell; cell++) {
            trim(*cell);
            is_blank &= !**cell || (**cell == '#' && columns->len == 0);
        }
        if (!is_blank)
            VF_TRY(columns->len ? take_row(&t, cells, rows, err)
                                : take_header(&t, cells, params, err));
    }
    if (json_array_size(rows) == 0)
        return vf_fail(err, VF_EUSAGE, "%s has no case: it needs headings, and a row for each",
                       path);
    return VF_OK;
}
