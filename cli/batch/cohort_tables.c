#include "cli/batch/cohort_tables.h"

#include "cli/batch/csv.h"
#include "cli/batch/files.h"
#include "cli/batch/record.h"
#include "core/base/typed_text.h"

#include <string.h>
#include <unistd.h>

#define TABLE_PREFIX "cohort_"

/* Tables with names of their own in every case would use up the open files. */
enum { MOST_TABLES = 200, LIST_VERSION = 1 };

struct cohort_tables {
    const batch *b;
    measures *set;
    char *state;
    GPtrArray *drafts;
    GHashTable *by_layout; /* a table's path and headings give its draft */
    json_t *names;
};

cohort_tables *cohort_tables_new(const batch *b, measures *set)
{
    cohort_tables *tables = g_new(cohort_tables, 1);
    *tables = (cohort_tables){ b,
                               set,
                               state_folder(b),
                               g_ptr_array_new_with_free_func((GDestroyNotify)draft_free),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                               json_object() };
    return tables;
}

void cohort_tables_free(cohort_tables *tables)
{
    g_free(tables->state);
    g_ptr_array_unref(tables->drafts);
    g_hash_table_unref(tables->by_layout);
    json_decref(tables->names);
    g_free(tables);
}

static vf_status read_csv(const char *path, GPtrArray *rows, vf_error **err)
{
    g_autofree char *text = NULL;
    VF_TRY(vf_read_small_file(path, G_MAXSIZE, &text, NULL, err));
    for (csv_reader reader = { path, text, ',' }; *reader.at;) {
        char **cells = NULL;
        if (csv_read_row(&reader, &cells, NULL) != VF_OK)
            break; /* a plugin may write anything under that name */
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

static vf_status open_table(cohort_tables *tables, const char *title, char **headings, draft **out,
                            vf_error **err)
{
    g_autofree char *name = g_strconcat(TABLE_PREFIX, title, ".csv", NULL);
    for (int number = 2; json_object_get(tables->names, name); number++) {
        g_free(name);
        name = g_strdup_printf(TABLE_PREFIX "%s-%d.csv", title, number);
    }
    g_autofree char *path = g_build_filename(tables->b->folder, name, NULL);
    VF_TRY(draft_open(tables->state, path, out, err));
    g_ptr_array_add(tables->drafts, *out);
    json_object_set_new(tables->names, name, json_true());
    csv_write_row((*out)->stream, "case", (const char *const *)headings);
    return VF_OK;
}

static vf_status add_table(cohort_tables *tables, guint index, const char *path,
                           const GPtrArray *rows, vf_error **err)
{
    const batch_case *c = tables->b->cases->pdata[index];
    const char *common = common_path(tables->b, c, path);
    g_autofree char *title = table_title(common);
    g_autofree char *headings = g_strjoinv("\n", rows->pdata[0]);
    g_autofree char *layout = g_strconcat(common, "\n", headings, NULL);
    draft *file = g_hash_table_lookup(tables->by_layout, layout);
    if (!file && tables->drafts->len == MOST_TABLES)
        return vf_fail(err, VF_EDATA,
                       "the cases have more than %d kinds of table, too many to gather; let "
                       "their names depend on no param but $case",
                       MOST_TABLES);
    if (!file) {
        VF_TRY(open_table(tables, title, rows->pdata[0], &file, err));
        g_hash_table_insert(tables->by_layout, g_steal_pointer(&layout), file);
    }
    for (guint row = 1; row < rows->len; row++)
        csv_write_row(file->stream, c->name, rows->pdata[row]);
    measures_add_table(tables->set, index, title, rows);
    return VF_OK;
}

vf_status cohort_tables_add(cohort_tables *tables, guint index, const json_t *record,
                            vf_error **err)
{
    size_t i;
    json_t *output;
    json_array_foreach(json_object_get(record, "outputs"), i, output) {
        const char *within = text_at(output, "path");
        if (g_path_is_absolute(within))
            continue;
        g_autofree char *lower = g_ascii_strdown(within, -1);
        g_autofree char *path = record_output_path(tables->b->cases->pdata[index], output);
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        if (g_str_has_suffix(lower, ".csv"))
            VF_TRY(read_csv(path, rows, err));
        else if (g_str_has_suffix(lower, ".json"))
            read_json_table(path, rows);
        if (rows->len > 0)
            VF_TRY(add_table(tables, index, within, rows, err));
    }
    return VF_OK;
}

vf_status cohort_tables_commit(cohort_tables *tables, json_t *names, vf_error **err)
{
    g_autofree char *list_path = g_build_filename(tables->state, "tables.json", NULL);
    json_auto_t *earlier = read_json(list_path);
    size_t i;
    json_t *entry;
    json_array_foreach(json_object_get(earlier, "tables"), i, entry) {
        const char *name = json_string_value(entry);
        if (name && g_str_has_prefix(name, TABLE_PREFIX) && !strchr(name, '/') &&
            !json_object_get(tables->names, name)) {
            g_autofree char *path = g_build_filename(tables->b->folder, name, NULL);
            unlink(path);
        }
    }
    const char *name;
    json_object_foreach(tables->names, name, entry)
        json_array_append_new(names, json_string(name));
    json_auto_t *list = json_pack("{si sO}", "version", LIST_VERSION, "tables", names);
    VF_TRY(write_json(tables->state, list_path, list, err));
    for (i = 0; i < tables->drafts->len; i++)
        VF_TRY(draft_commit(tables->drafts->pdata[i], err));
    return VF_OK;
}
