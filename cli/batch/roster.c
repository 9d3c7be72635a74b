#include "cli/batch/roster.h"

#include "cli/batch/files.h"
#include "cli/batch/own_tables.h"
#include "cli/batch/record.h"

#include <string.h>

enum { STATUS_COLUMN = 1, INPUT_COLUMN, SECONDS_COLUMN, MESSAGE_COLUMN = 5, FIRST_NOTE_COLUMN = 8 };

struct search {
    const batch *b;
    GPtrArray *earlier;      /* the rows of the last summary, the headings first */
    GHashTable *earlier_row; /* by a case's name */
    GHashTable *by_name;     /* the cases found so far */
};

static void read_earlier_summary(const struct search *s)
{
    g_autofree char *path = g_build_filename(s->b->folder, SUMMARY_NAME, NULL);
    own_table_read(path, s->earlier);
    char **headings = s->earlier->len ? s->earlier->pdata[0] : NULL;
    bool is_summary = headings && g_strv_length(headings) >= FIRST_NOTE_COLUMN;
    for (int i = 1; is_summary && i < FIRST_NOTE_COLUMN; i++)
        is_summary = g_str_equal(headings[i], SUMMARY_COLUMNS[i - 1]);
    if (!is_summary)
        g_ptr_array_set_size(s->earlier, 0);
    for (guint i = 1; i < s->earlier->len; i++) {
        char **cells = s->earlier->pdata[i];
        if (g_strv_length(cells) == g_strv_length(headings) && *cells[0] && !strchr(cells[0], '/'))
            g_hash_table_insert(s->earlier_row, cells[0], cells);
    }
}

static bool has_status(char **cells, case_state state)
{
    return cells && g_str_equal(cells[STATUS_COLUMN], case_state_name(state));
}

/* Deleting a folder drops its case, so only one that never had results can do without. */
static bool still_waits(char **cells)
{
    return (has_status(cells, CASE_MISSING) || has_status(cells, CASE_BLOCKED)) &&
           (!*cells[INPUT_COLUMN] || is_present(cells[INPUT_COLUMN]));
}

static void add_unlisted(const struct search *s, const char *name, GPtrArray *unlisted)
{
    if (g_hash_table_contains(s->by_name, name))
        return;
    g_autofree char *folder = g_build_filename(s->b->folder, name, NULL);
    json_auto_t *record = record_load(folder);
    char **cells = g_hash_table_lookup(s->earlier_row, name);
    /* A backup of a case's folder has the record of another name. */
    if (record ? g_strcmp0(text_at(record, "case"), name) != 0 : !still_waits(cells))
        return;
    json_auto_t *parameters = record ? json_incref(json_object_get(record, "parameters"))
                                     : json_pack("{ss}", "input", cells[INPUT_COLUMN]);
    batch_case *c = cohort_new_case(s->b, name, parameters);
    c->is_unlisted = true;
    g_ptr_array_add(unlisted, c);
    g_hash_table_insert(s->by_name, c->name, c);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void find_unlisted(const struct search *s, GPtrArray *unlisted)
{
    for (guint i = 1; i < s->earlier->len; i++)
        add_unlisted(s, *(char **)s->earlier->pdata[i], unlisted);
    g_autoptr(GPtrArray) names = list_folder(s->b->folder);
    g_ptr_array_sort(names, by_text);
    for (guint i = 0; i < names->len; i++)
        add_unlisted(s, names->pdata[i], unlisted);
}

static bool reads_by_its_name(const batch_case *c, const json_t *record)
{
    size_t i;
    json_t *file;
    json_array_foreach(json_object_get(record, "inputs"), i, file) {
        const char *path = text_at(file, "path");
        if (path && g_strcmp0(path, text_at(c->parameters, "input")) != 0 && strstr(path, c->name))
            return true;
    }
    return false;
}

static bool have_same_settings(const batch_case *first, const batch_case *second)
{
    const char *name;
    json_t *value;
    json_object_foreach(first->parameters, name, value) {
        if (!g_strv_contains(VF_WORDS("input", "case", "out"), name) &&
            !json_equal(value, json_object_get(second->parameters, name)))
            return false;
    }
    return true;
}

static char *whole_input(const batch_case *c)
{
    json_auto_t *record = c->is_unlisted ? record_load(c->folder) : NULL;
    const char *input = text_at(c->parameters, "input");
    return input && *input ? record_whole_path(record, input) : NULL;
}

static bool was_shown(const struct search *s, const batch_case *c)
{
    return g_hash_table_contains(s->earlier_row, c->name);
}

/* So that a folder that was left behind stays uncounted when its successor's input moves. */
static char *input_checksum(const batch_case *c)
{
    json_auto_t *record = record_load(c->folder);
    const char *input = text_at(json_object_get(record, "parameters"), "input");
    return g_strdup(text_at(record_input(record, input), "sha256"));
}

/* Whether `old` lives on under the name of one of `kin`, which have its input. */
static bool was_renamed(const struct search *s, const batch_case *old, const GPtrArray *kin)
{
    g_autofree char *bare = names_bare(text_at(old->parameters, "input"));
    for (guint i = 0; i < kin->len; i++) {
        const batch_case *other = kin->pdata[i];
        if (was_shown(s, other) ? was_shown(s, old) : other->is_unlisted)
            continue;
        json_auto_t *record = record_load(old->folder);
        if (g_str_equal(old->name, bare) ||
            (have_same_settings(old, other) && !reads_by_its_name(old, record)))
            return true;
    }
    return false;
}

/* A scan that is counted twice would bias the cohort as much as one that is left out. */
static void drop_renamed(const struct search *s, const GPtrArray *unlisted, bool by_content)
{
    g_autoptr(GHashTable) by_input =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) kin_of = g_hash_table_new(NULL, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, s->by_name);
    for (void *c; g_hash_table_iter_next(&each, NULL, &c);) {
        g_autofree char *input = by_content ? input_checksum(c) : whole_input(c);
        if (!input)
            continue;
        if (!g_hash_table_contains(by_input, input))
            g_hash_table_insert(by_input, g_strdup(input), g_ptr_array_new());
        if (was_shown(s, c) || !by_content)
            g_ptr_array_add(g_hash_table_lookup(by_input, input), c);
        g_hash_table_insert(kin_of, c, g_hash_table_lookup(by_input, input));
    }
    for (guint i = 0; i < unlisted->len; i++) {
        const batch_case *c = unlisted->pdata[i];
        const GPtrArray *kin = g_hash_table_lookup(kin_of, c);
        if (kin && !(by_content && was_shown(s, c)) && was_renamed(s, c, kin))
            g_hash_table_remove(s->by_name, c->name);
    }
}

static bool has_newcomer(const struct search *s, const GPtrArray *cases)
{
    for (guint i = 0; i < cases->len; i++) {
        if (!was_shown(s, cases->pdata[i]))
            return true;
    }
    return false;
}

static void drop_doubles(const struct search *s, roster *r)
{
    bool has_left_over = has_newcomer(s, r->unlisted);
    if (has_left_over || (r->unlisted->len > 0 && has_newcomer(s, s->b->cases)))
        drop_renamed(s, r->unlisted, false);
    if (has_left_over)
        drop_renamed(s, r->unlisted, true);
    for (guint i = 0; i < r->unlisted->len; i++) {
        batch_case *c = r->unlisted->pdata[i];
        if (was_shown(s, c) && !g_hash_table_contains(s->by_name, c->name))
            g_ptr_array_add(r->leaving, c);
    }
}

static void take_case(const struct search *s, const char *name, GPtrArray *cases)
{
    batch_case *c = g_hash_table_lookup(s->by_name, name);
    if (g_hash_table_remove(s->by_name, name))
        g_ptr_array_add(cases, c);
}

static const char *note_heading(const char *shown)
{
    bool was_renamed = g_str_has_prefix(shown, CLASHING_NOTE_PREFIX) &&
                       g_strv_contains(SUMMARY_COLUMNS, shown + strlen(CLASHING_NOTE_PREFIX));
    return was_renamed ? shown + strlen(CLASHING_NOTE_PREFIX) : shown;
}

/* The command's own columns come first. Earlier ones keep their cells wherever it gives none. */
static json_t *merge_notes(const struct search *s, const GPtrArray *cases)
{
    const json_t *given = json_array_get(s->b->notes, 0);
    json_t *headings = given ? json_deep_copy(given) : json_array();
    json_t *notes = json_pack("[o]", headings);
    g_autoptr(GHashTable) earlier_column = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    size_t at;
    json_t *heading;
    json_array_foreach(given, at, heading)
        g_hash_table_add(known, (char *)json_string_value(heading));
    char **shown = s->earlier->len ? s->earlier->pdata[0] : NULL;
    for (guint i = FIRST_NOTE_COLUMN; shown && shown[i]; i++) {
        g_hash_table_insert(earlier_column, (char *)note_heading(shown[i]), GUINT_TO_POINTER(i));
        if (g_hash_table_add(known, (char *)note_heading(shown[i])))
            json_array_append_new(headings, json_text(note_heading(shown[i])));
    }
    for (guint i = 0; i < cases->len; i++) {
        const batch_case *c = cases->pdata[i];
        const json_t *own = c->is_unlisted ? NULL : json_array_get(s->b->notes, c->index + 1);
        json_t *row = own ? json_deep_copy(own) : json_array();
        char **cells = g_hash_table_lookup(s->earlier_row, c->name);
        for (at = json_array_size(row); at < json_array_size(headings); at++) {
            const char *name = json_string_value(json_array_get(headings, at));
            guint column = GPOINTER_TO_UINT(g_hash_table_lookup(earlier_column, name));
            json_array_append_new(row, json_text(cells && column ? cells[column] : ""));
        }
        json_array_append_new(notes, row);
    }
    return notes;
}

/* In seconds; 0 if there is no such file. */
static double time_of(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat about;
    return stat(path, &about) == 0
               ? (double)about.st_mtim.tv_sec + (double)about.st_mtim.tv_nsec / 1e9
               : 0;
}

static void note_held_back(const struct search *s, roster *r)
{
    double summed_up = time_of(s->b->folder, SUMMARY_NAME);
    for (guint i = 0; i < r->unlisted->len; i++) {
        batch_case *c = r->unlisted->pdata[i];
        char **cells = g_hash_table_lookup(s->earlier_row, c->name);
        bool had_no_numbers = has_status(cells, CASE_BLOCKED) ||
                              (has_status(cells, CASE_STALE) && !*cells[SECONDS_COLUMN]);
        if (had_no_numbers && time_of(c->folder, RECORD_NAME) <= summed_up)
            g_hash_table_insert(r->held_back, c, g_strdupv(cells));
    }
}

const char *roster_held_back(const roster *r, const batch_case *c, case_state *state)
{
    char **cells = g_hash_table_lookup(r->held_back, c);
    if (!cells)
        return NULL;
    *state = has_status(cells, CASE_BLOCKED) ? CASE_BLOCKED : CASE_STALE;
    return cells[MESSAGE_COLUMN];
}

roster *roster_gather(const batch *b)
{
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) earlier_row = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    struct search s = { b, earlier, earlier_row, by_name };
    roster *r = g_new(roster, 1);
    *r = (roster){ g_ptr_array_new(), g_ptr_array_new_with_free_func(cohort_free_case),
                   g_ptr_array_new(),
                   .held_back =
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev) };
    read_earlier_summary(&s);
    for (guint i = 0; i < b->cases->len; i++)
        g_hash_table_insert(by_name, ((batch_case *)b->cases->pdata[i])->name, b->cases->pdata[i]);
    find_unlisted(&s, r->unlisted);
    note_held_back(&s, r);
    drop_doubles(&s, r);

    /* A command that lists all cases also sets their order and their columns. */
    bool lists_all = g_hash_table_size(by_name) == b->cases->len;
    for (guint i = 1; i < earlier->len && !lists_all; i++)
        take_case(&s, *(char **)earlier->pdata[i], r->cases);
    for (guint i = 0; i < r->unlisted->len; i++)
        take_case(&s, ((batch_case *)r->unlisted->pdata[i])->name, r->cases);
    for (guint i = 0; i < b->cases->len; i++)
        take_case(&s, ((batch_case *)b->cases->pdata[i])->name, r->cases);
    r->notes = lists_all ? json_incref(b->notes) : merge_notes(&s, r->cases);
    return r;
}

vf_status roster_check_keeps_edits(const batch *b, vf_error **err)
{
    VF_AUTO(roster) r = roster_gather(b);
    for (guint i = 0; i < r->leaving->len; i++) {
        const batch_case *c = r->leaving->pdata[i];
        VF_AUTO(holdings) held = holdings_load(c);
        if (holdings_were_edited(held))
            return vf_fail(err, VF_EUSAGE,
                           "the case %s has edited outputs, which would no longer count if its "
                           "input got another name; keep the name, or move %s away",
                           c->name, c->folder);
    }
    return VF_OK;
}

void roster_free(roster *r)
{
    g_ptr_array_unref(r->cases);
    g_ptr_array_unref(r->unlisted);
    g_ptr_array_unref(r->leaving);
    json_decref(r->notes);
    g_hash_table_unref(r->held_back);
    g_free(r);
}
