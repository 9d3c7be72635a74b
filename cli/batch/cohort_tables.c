#include "cli/batch/cohort_tables.h"

#include "cli/batch/absent_labels.h"
#include "cli/batch/files.h"
#include "cli/batch/label_columns.h"
#include "cli/batch/overviews.h"
#include "cli/batch/own_tables.h"
#include "core/base/text.h"

#include <string.h>

/* Tables with names of their own in every case would use up the open files. */
enum { MOST_TABLES = 200 };

/* The tables that have one path and the same headings. */
struct kind {
    char *path, *title;
    GStrv headings;
    draft *file;
    bool has_heading_row; /* in the file */
    label_columns hidden; /* those that no case has */
    label_census *census; /* NULL unless they are of `stats` */
};

struct cohort_tables {
    const batch *b;
    GPtrArray *drafts, *kinds;
    GHashTable *names;
};

static void free_kind(void *data)
{
    struct kind *kind = data;
    g_free(kind->path);
    g_free(kind->title);
    g_strfreev(kind->headings);
    label_census_free(kind->census);
    g_free(kind);
}

cohort_tables *cohort_tables_new(const batch *b, GPtrArray *drafts)
{
    cohort_tables *tables = g_new(cohort_tables, 1);
    *tables = (cohort_tables){ b, drafts, g_ptr_array_new_with_free_func(free_kind),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    return tables;
}

void cohort_tables_free(cohort_tables *tables)
{
    g_ptr_array_unref(tables->kinds);
    g_hash_table_unref(tables->names);
    g_free(tables);
}

static void mend_decimal_comma(char *cell)
{
    char *comma = strchr(cell, ',');
    if (!comma)
        return;
    *comma = '.';
    if (!vf_parse_number(cell, &(double){ 0 }))
        *comma = ',';
}

static vf_status read_csv(const char *path, GPtrArray *rows, vf_error **err)
{
    g_autofree char *text = NULL;
    vf_csv_reader reader;
    VF_TRY(own_table_open(path, &text, &reader, err));
    while (*reader.at) {
        char **cells = NULL;
        if (vf_csv_read_row(&reader, &cells, NULL) != VF_OK)
            break; /* a plugin may write anything under that name */
        for (char **cell = cells; *cell; cell++) {
            if (reader.delimiter != ',')
                mend_decimal_comma(*cell);
            vf_csv_unguard(*cell);
        }
        g_ptr_array_add(rows, cells);
    }
    return VF_OK;
}

static char *cell_text(const json_t *cell)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_integer(cell))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(cell));
    if (json_is_real(cell))
        return g_strdup(g_ascii_dtostr(digits, sizeof digits, json_real_value(cell)));
    return g_strdup(json_is_string(cell) ? json_string_value(cell) : "NaN");
}

static void read_json_table(const char *path, GPtrArray *rows)
{
    json_auto_t *list = read_json(path);
    json_t *first = json_array_get(list, 0), *unused;
    for (size_t row = 0; json_is_object(first) && row <= json_array_size(list); row++) {
        char **cells = g_new0(char *, json_object_size(first) + 1), **cell = cells;
        const char *key;
        json_object_foreach(first, key, unused) {
            *cell++ = row ? cell_text(json_object_get(json_array_get(list, row - 1), key))
                          : g_strdup(key);
        }
        g_ptr_array_add(rows, cells);
    }
}

/* The output's path with the case's name taken out, so that it is the same for all. */
static const char *common_path(const batch *b, const batch_case *c, const char *path)
{
    size_t i;
    json_t *marked;
    json_array_foreach(b->marked_paths, i, marked) {
        g_autoptr(GString) filled = g_string_new(json_string_value(marked));
        g_string_replace(filled, CASE_MARK, c->name, 0);
        if (g_str_equal(filled->str, path))
            return json_string_value(marked);
    }
    return path;
}

static char *table_title(const char *path)
{
    g_autofree char *stem = g_strndup(path, (gsize)(strrchr(path, '.') - path));
    g_auto(GStrv) parts = g_strsplit_set(stem, "/" CASE_MARK, -1);
    GString *title = g_string_new("");
    for (char **part = parts; *part; part++) {
        const char *start = *part + strspn(*part, "_-. ");
        size_t length = strlen(start);
        while (length > 0 && strchr("_-. ", start[length - 1]))
            length--;
        if (length > 0)
            g_string_append_printf(title, "%s%.*s", title->len ? "_" : "", (int)length, start);
    }
    return g_string_free(title->len ? title : g_string_assign(title, "table"), FALSE);
}

static vf_status read_table(const batch_case *c, const char *within, GPtrArray **rows,
                            vf_error **err)
{
    g_autofree char *path = g_build_filename(c->folder, within, NULL);
    g_autofree char *lower = g_ascii_strdown(within, -1);
    *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    if (!g_str_has_suffix(lower, ".json"))
        return read_csv(path, *rows, err);
    read_json_table(path, *rows);
    return VF_OK;
}

/* A JSON table without rows has no headings either, and is of the first kind with its path. */
static struct kind *find_kind(const cohort_tables *tables, const char *path, const GPtrArray *rows)
{
    for (guint i = 0; i < tables->kinds->len; i++) {
        struct kind *kind = tables->kinds->pdata[i];
        if (g_str_equal(kind->path, path) &&
            (rows->len == 0 || g_strv_equal((const char *const *)kind->headings, rows->pdata[0])))
            return kind;
    }
    return NULL;
}

static vf_status add_kind(cohort_tables *tables, const char *common, char **headings,
                          label_columns hidden, struct kind **out, vf_error **err)
{
    if (tables->kinds->len == MOST_TABLES)
        return vf_fail(err, VF_EDATA,
                       "the cases have more than %d kinds of table, too many to gather; let "
                       "their names depend on no param but $case",
                       MOST_TABLES);
    g_autofree char *title = table_title(common);
    g_autofree char *name = g_strconcat(TABLE_PREFIX, title, ".csv", NULL);
    for (int number = 2; !g_hash_table_add(tables->names, g_strdup(name)); number++) {
        g_free(name);
        name = g_strdup_printf(TABLE_PREFIX "%s-%d.csv", title, number);
    }
    draft *file = NULL;
    VF_TRY(overview_draft_open(tables->b, name, &file, err));
    g_ptr_array_add(tables->drafts, file);

    bool of_objects = json_is_true(json_object_get(tables->b->stats_paths, common));
    *out = g_new(struct kind, 1);
    **out = (struct kind){ g_strdup(common),    g_steal_pointer(&title),
                           g_strdupv(headings), file,
                           .hidden = hidden,    .census = label_census_new(headings, of_objects) };
    g_ptr_array_add(tables->kinds, *out);
    return VF_OK;
}

vf_status cohort_tables_survey(cohort_tables *tables, const batch_case *c, const GPtrArray *paths,
                               vf_error **err)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GPtrArray) rows = NULL;
        VF_TRY(read_table(c, paths->pdata[i], &rows, err));
        if (rows->len == 0)
            continue;
        label_columns own = label_columns_add(rows);
        const char *common = common_path(tables->b, c, paths->pdata[i]);
        struct kind *kind = find_kind(tables, common, rows);
        if (!kind)
            VF_TRY(add_kind(tables, common, rows->pdata[0], own, &kind, err));
        if (!kind)
            continue;
        kind->hidden.lacks_labels &= own.lacks_labels;
        kind->hidden.lacks_names &= own.lacks_names;
        if (kind->census)
            label_census_count(kind->census, rows);
    }
    return VF_OK;
}

static void write_cells(const struct kind *kind, const char *first, char **cells)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (int column = 0; cells[column]; column++) {
        bool is_hidden = (column == LABEL_COLUMN && kind->hidden.lacks_labels) ||
                         (column == NAME_COLUMN && kind->hidden.lacks_names);
        if (!is_hidden)
            g_ptr_array_add(shown, cells[column]);
    }
    g_ptr_array_add(shown, NULL);
    own_table_write_row(kind->file->stream, first, (const char *const *)shown->pdata);
}

/* The headings are known only once all cases have been surveyed. */
static void write_row(struct kind *kind, const batch_case *c, char **cells)
{
    if (!kind->has_heading_row)
        write_cells(kind, "case", kind->headings);
    kind->has_heading_row = true;
    write_cells(kind, c->name, cells);
}

static void write_blank_row(struct kind *kind, const batch_case *c)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **heading = kind->headings; *heading; heading++)
        g_strv_builder_add(builder, "");
    g_auto(GStrv) cells = g_strv_builder_end(builder);
    write_row(kind, c, cells);
}

static void write_rows(struct kind *kind, const batch_case *c, GPtrArray *rows, GString *marks)
{
    if (rows->len == 0)
        g_ptr_array_add(rows, g_strdupv(kind->headings));
    if (kind->census ? label_census_complete(kind->census, rows) : rows->len == 1)
        g_string_append_printf(marks, "%s%s: %s", marks->len ? "; " : "", kind->title,
                               kind->census ? "empty mask, 0 ml" : "empty table");
    if (rows->len == 1)
        write_blank_row(kind, c);
    for (guint row = 1; row < rows->len; row++)
        write_row(kind, c, rows->pdata[row]);
}

vf_status cohort_tables_add(cohort_tables *tables, const batch_case *c, const GPtrArray *paths,
                            measures *set, guint index, GString *marks, vf_error **err)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GPtrArray) rows = NULL;
        VF_TRY(read_table(c, paths->pdata[i], &rows, err));
        label_columns own = label_columns_add(rows);
        const char *common = common_path(tables->b, c, paths->pdata[i]);
        struct kind *kind = find_kind(tables, common, rows);
        if (!kind && json_object_get(tables->b->stats_paths, common) && rows->len == 0)
            VF_TRY(add_kind(tables, common,
                            (char **)VF_WORDS("label", "name", "count", "volume_ml"),
                            (label_columns){ .lacks_names = true }, &kind, err));
        if (!kind)
            continue;
        if (own.lacks_labels && !kind->hidden.lacks_labels)
            label_columns_number_mask(rows);
        write_rows(kind, c, rows, marks);
        measures_add_table(set, index, kind->title, rows);
    }
    return VF_OK;
}

void cohort_tables_add_blank(cohort_tables *tables, const batch_case *c)
{
    for (guint i = 0; i < tables->kinds->len; i++)
        write_blank_row(tables->kinds->pdata[i], c);
}
