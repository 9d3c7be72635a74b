/* Knowing a scan under a new path by its checksum. */
#include "cli/batch/fingerprint.h"
#include "cli/batch/pairing.h"
#include "cli/batch/record.h"

/* Headers with detached voxels may be alike in a whole cohort, so not all can be tried. */
enum { MOST_TRIALS = 16 };

/* Reads the scans only if one of `sizes` is theirs. */
static void take_content(const struct pairing *p, struct party *row, GHashTable *sizes)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint i = 0; i < p->scan_params->len; i++) {
        const char *path = text_at(row->parameters, p->scan_params->pdata[i]);
        if (path) {
            g_ptr_array_add(paths, (char *)path);
            row->bytes += fingerprint_size(path);
        }
    }
    if (!g_hash_table_contains(sizes, &row->bytes))
        return;
    GString *content = g_string_new("");
    for (guint i = 0; i < paths->len; i++) {
        json_auto_t *file = NULL;
        if (fingerprint_take(paths->pdata[i], "", AS_INPUT, &file, NULL) == VF_OK)
            g_string_append(content, text_at(file, "sha256"));
    }
    row->content = g_string_free(content, FALSE);
}

static bool has_same_companions(const struct pairing *p, const struct party *row,
                                const struct party *earlier)
{
    json_auto_t *record = record_load(earlier->c->folder);
    for (guint i = 0; i < p->scan_params->len; i++) {
        const char *name = p->scan_params->pdata[i], *path = text_at(row->parameters, name);
        if (path && !record_has_companions_of(record, name, path))
            return false;
    }
    return true;
}

/* `old_of` gets the earlier source for that of a row, and `used` the earlier ones. */
static void pair_copies(const struct pairing *p, const GPtrArray *rows, const GPtrArray *cases,
                        unsigned traits, GHashTable *old_of, GHashTable *used)
{
    g_autoptr(GHashTable) groups = group_by(cases, traits);
    for (guint i = 0; i < rows->len; i++) {
        const struct party *row = rows->pdata[i];
        GQueue *group = group_of(groups, row, traits);
        for (int trials = 0; trials < MIN((int)group->length, MOST_TRIALS) &&
                             !g_hash_table_contains(old_of, row->source);) {
            struct party *earlier = g_queue_pop_head(group);
            if (g_hash_table_contains(used, earlier->source))
                continue;
            if (has_same_companions(p, row, earlier)) {
                g_hash_table_add(used, earlier->source);
                g_hash_table_insert(old_of, g_strdup(row->source), earlier->source);
            } else {
                g_queue_push_tail(group, earlier);
                trials++;
            }
        }
    }
}

void trace_copies(const struct pairing *p)
{
    g_autoptr(GHashTable) listed = group_by(p->rows, SOURCE);
    g_autoptr(GHashTable) known = group_by(p->cases, SOURCE);
    g_autoptr(GHashTable) sizes = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (guint i = 0; i < p->cases->len; i++) {
        struct party *earlier = p->cases->pdata[i];
        if (earlier->content && !earlier->match && !group_of(listed, earlier, SOURCE)->length) {
            g_ptr_array_add(cases, earlier);
            g_hash_table_add(sizes, &earlier->bytes);
        }
    }
    for (guint i = 0; i < p->rows->len && cases->len > 0; i++) {
        struct party *row = p->rows->pdata[i];
        if (g_queue_peek_head(group_of(listed, row, SOURCE)) == row &&
            !group_of(known, row, SOURCE)->length)
            take_content(p, row, sizes);
        if (row->content)
            g_ptr_array_add(rows, row);
    }
    g_autoptr(GHashTable) old_of = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    static const unsigned hints[] = { FILE_NAME | FOLDER_NAME, FILE_NAME, IS_GONE, 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(hints) && rows->len > 0; i++)
        pair_copies(p, rows, cases, CONTENT | hints[i], old_of, used);
    for (guint i = 0; i < p->rows->len; i++) {
        struct party *row = p->rows->pdata[i];
        const char *old = g_hash_table_lookup(old_of, row->source);
        row->is_copy = old != NULL;
        if (old) {
            g_free(row->source);
            row->source = g_strdup(old);
        }
    }
}
