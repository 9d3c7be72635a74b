/* Numbers in place of the inputs' names, and the one file that links the two. */
#include "cli/batch/files.h"
#include "cli/batch/own_tables.h"
#include "cli/batch/record.h"

#include <string.h>

#define NAME_PREFIX "case-"

struct entry {
    GStrv cells; /* the name, the input's whole path, and any that the key's owner has added */
    bool is_claimed;
};

enum { NAME, INPUT };

struct key {
    const batch *b;
    GPtrArray *entries;
    GHashTable *by_name;
    GHashTable *by_input, *by_bare_name; /* these give arrays of entries */
    guint64 last_number;
};

static void free_entry(void *data)
{
    struct entry *entry = data;
    g_strfreev(entry->cells);
    g_free(entry);
}

/* Takes `text`. */
static void file_under(GHashTable *index, char *text, struct entry *entry)
{
    if (!g_hash_table_contains(index, text))
        g_hash_table_insert(index, g_strdup(text), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(index, text), entry);
    g_free(text);
}

/* 0 if the name is not a neutral one. */
static guint64 number_of(const char *name)
{
    guint64 number = 0;
    if (g_str_has_prefix(name, NAME_PREFIX))
        g_ascii_string_to_unsigned(name + strlen(NAME_PREFIX), 10, 1, G_MAXINT64, &number, NULL);
    return number;
}

static struct entry *add_entry(struct key *key, const char *const *cells)
{
    const char *name = cells[NAME], *input = cells[INPUT];
    struct entry *entry = g_new(struct entry, 1);
    *entry = (struct entry){ g_strdupv((char **)cells) };
    g_ptr_array_add(key->entries, entry);
    g_hash_table_insert(key->by_name, entry->cells[NAME], entry);
    file_under(key->by_input, real_path(input), entry);
    file_under(key->by_bare_name, names_bare(input), entry);
    key->last_number = MAX(key->last_number, number_of(name));
    return entry;
}

/* A key that cannot be read must not be written anew, since it may be all that tells who is who. */
static vf_status read_key(struct key *key, const char *path, GPtrArray *rows, vf_error **err)
{
    bool is_sound = holds_nothing(path) || own_table_read(path, rows);
    for (guint i = 0; i < rows->len && is_sound; i++) {
        const char *const *cells = rows->pdata[i];
        is_sound = cells[INPUT] && (i == 0 || (*cells[NAME] && *cells[INPUT] &&
                                               !g_hash_table_contains(key->by_name, cells[NAME])));
        if (is_sound && i > 0)
            add_entry(key, cells);
    }
    if (is_sound)
        return VF_OK;
    return vf_fail(err, VF_EUSAGE,
                   "%s must have a row of name and input for each case; move it away, and it is "
                   "made anew from the records",
                   path);
}

/* The records stand in for a key that its owner has taken away. False if a name is not a number. */
static bool recall(struct key *key)
{
    bool are_numbers = true;
    g_autoptr(GPtrArray) names = list_folder(key->b->folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_hash_table_contains(key->by_name, name))
            continue;
        key->last_number = MAX(key->last_number, number_of(name));
        g_autofree char *folder = g_build_filename(key->b->folder, name, NULL);
        json_auto_t *record = record_load(folder);
        const char *input = text_at(json_object_get(record, "parameters"), "input");
        g_autofree char *whole = input ? record_whole_path(record, input) : NULL;
        if (whole && g_strcmp0(text_at(record, "case"), name) == 0)
            add_entry(key, VF_WORDS(name, whole));
        are_numbers &= !record || (whole && number_of(name));
    }
    return are_numbers;
}

static struct entry *find_same(const struct key *key, const char *input)
{
    g_autofree char *identity = real_path(input);
    const GPtrArray *entries = g_hash_table_lookup(key->by_input, identity);
    for (guint i = 0; entries && i < entries->len; i++) {
        if (!((struct entry *)entries->pdata[i])->is_claimed)
            return entries->pdata[i];
    }
    return NULL;
}

/* An input that was moved, or copied along with its results. */
static struct entry *find_moved(const struct key *key, const char *input)
{
    g_autofree char *bare = names_bare(input);
    const GPtrArray *entries = g_hash_table_lookup(key->by_bare_name, bare);
    for (guint i = 0; entries && i < entries->len; i++) {
        struct entry *entry = entries->pdata[i];
        if (entry->is_claimed ||
            (is_present(entry->cells[INPUT]) &&
             !g_str_has_suffix(entry->cells[INPUT], input + strspn(input, "./"))))
            continue;
        g_autofree char *folder = g_build_filename(key->b->folder, entry->cells[NAME], NULL);
        json_auto_t *record = record_load(folder);
        bool reads_alike =
            g_strcmp0(text_at(json_object_get(record, "parameters"), "input"), input) == 0;
        if ((reads_alike || record_says_done(record)) &&
            !record_is_of_another(record, folder, input))
            return entry;
    }
    return NULL;
}

static struct entry *give_number(struct key *key, const char *input)
{
    g_autofree char *name =
        g_strdup_printf(NAME_PREFIX "%04" G_GUINT64_FORMAT, key->last_number + 1);
    return add_entry(key, VF_WORDS(name, input));
}

static void number_rows(struct key *key, json_t *rows, const GPtrArray *earlier_names)
{
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        const char *name = earlier_names->pdata[i] ? earlier_names->pdata[i] : text_at(row, "case");
        if (!name)
            continue;
        key->last_number = MAX(key->last_number, number_of(name));
        struct entry *entry = g_hash_table_lookup(key->by_name, name);
        if (entry)
            entry->is_claimed = true;
    }
    /* First those that are where they were, so that no moved input takes one's name. */
    for (int round = 0; round < 2; round++) {
        json_array_foreach(rows, i, row) {
            const char *input = text_at(row, "input");
            if (!input || text_at(row, "case") || earlier_names->pdata[i])
                continue;
            struct entry *entry = round == 0 ? find_same(key, input) : find_moved(key, input);
            if (!entry && round == 0)
                continue;
            entry = entry ? entry : give_number(key, input);
            entry->is_claimed = true;
            json_object_set_new(row, "case", json_string(entry->cells[NAME]));
        }
    }
}

static void link_rows(struct key *key, const json_t *rows)
{
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        const char *name = text_at(row, "case"), *input = text_at(row, "input");
        if (!input)
            continue;
        struct entry *entry = g_hash_table_lookup(key->by_name, name);
        entry = entry ? entry : add_entry(key, VF_WORDS(name, input));
        g_free(entry->cells[INPUT]);
        entry->cells[INPUT] = whole_path(input, NULL);
    }
}

static vf_status save(const struct key *key, const char *const *headings, vf_error **err)
{
    VF_AUTO(draft) file = NULL;
    VF_TRY(overview_draft_open(key->b, NAME_KEY_NAME, &file, err));
    own_table_write_row(file->stream, headings[0], headings + 1);
    for (guint i = 0; i < key->entries->len; i++) {
        const struct entry *entry = key->entries->pdata[i];
        own_table_write_row(file->stream, entry->cells[NAME],
                            (const char *const *)entry->cells + 1);
    }
    VF_TRY(draft_commit(file, err));
    return sync_folder(key->b->folder, err);
}

static GHashTable *new_index(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

vf_status neutral_names_assign(batch *b, json_t *rows, const GPtrArray *earlier_names,
                               vf_error **err)
{
    g_autofree char *state = state_folder(b);
    g_autofree char *path = g_build_filename(b->folder, NAME_KEY_NAME, NULL);
    g_autofree char *sign = g_build_filename(state, "names-are-neutral", NULL);
    /* One command without the flag must not undo it. */
    b->names_are_neutral |= is_present(sign) || is_present(path);
    if (!b->names_are_neutral)
        return VF_OK;
    g_auto(name_lock) lock = -1;
    if (!b->dry_run) {
        VF_TRY(make_folder(state, err));
        lock_name(b, SUMMARY_NAME, true, &lock);
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_input = new_index();
    g_autoptr(GHashTable) by_bare_name = new_index();
    struct key key = { b, entries, by_name, by_input, by_bare_name };
    g_autoptr(GPtrArray) stored = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    VF_TRY(read_key(&key, path, stored, err));
    if (!recall(&key) && !is_present(sign) && !is_present(path))
        return vf_fail(err, VF_EUSAGE,
                       "%s has cases whose names may not be neutral; give --neutral-names another "
                       "--out",
                       b->folder);
    number_rows(&key, rows, earlier_names);
    names_assign(b, rows, earlier_names);
    link_rows(&key, rows);
    if (b->dry_run)
        return VF_OK;
    VF_TRY(make_folder(sign, err));
    return save(&key, stored->len ? stored->pdata[0] : VF_WORDS("case", "input"), err);
}
