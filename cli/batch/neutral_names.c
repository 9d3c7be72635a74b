/* Numbers in place of the inputs' names, and the one file that links the two. */
#include "cli/batch/csv.h"
#include "cli/batch/files.h"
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

/* Links are resolved where that is possible, so that every spelling of an input is the same. */
static char *identity_of(const char *input)
{
    g_autofree char *real = realpath(input, NULL);
    return g_canonicalize_filename(real ? real : input, NULL);
}

static struct entry *add_entry(struct key *key, const char *const *cells)
{
    const char *name = cells[NAME], *input = cells[INPUT];
    struct entry *entry = g_new(struct entry, 1);
    *entry = (struct entry){ g_strdupv((char **)cells) };
    g_ptr_array_add(key->entries, entry);
    g_hash_table_add(key->by_name, entry->cells[NAME]);
    file_under(key->by_input, identity_of(input), entry);
    file_under(key->by_bare_name, names_bare(input), entry);
    key->last_number = MAX(key->last_number, number_of(name));
    return entry;
}

/* A key that cannot be read must not be written anew, since it may be all that tells who is who. */
static vf_status read_key(struct key *key, const char *path, GPtrArray *rows, vf_error **err)
{
    bool is_sound = holds_nothing(path) || csv_read_own_file(path, rows);
    for (guint i = 0; i < rows->len && is_sound; i++) {
        const char *const *cells = rows->pdata[i];
        is_sound = cells[INPUT] && (i == 0 || (number_of(cells[NAME]) && *cells[INPUT] &&
                                               !g_hash_table_contains(key->by_name, cells[NAME])));
        if (is_sound && i > 0)
            add_entry(key, cells);
    }
    if (is_sound)
        return VF_OK;
    return vf_fail(err, VF_EUSAGE,
                   "%s must be UTF-8 and split at commas, with a row of name and input for each "
                   "case; move it away, and it is made anew from the records",
                   path);
}

/* The records stand in for a key that its owner has taken away. Returns how many there are. */
static guint recall(struct key *key)
{
    guint records = 0;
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
        if (whole && number_of(name))
            add_entry(key, VF_WORDS(name, whole));
        records += record != NULL;
    }
    return records;
}

static struct entry *find_same(const struct key *key, const char *input)
{
    g_autofree char *identity = identity_of(input);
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

static void name_rows(struct key *key, json_t *rows)
{
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        if (text_at(row, "case"))
            key->last_number = MAX(key->last_number, number_of(text_at(row, "case")));
    }
    /* First those that are where they were, so that no moved input takes one's name. */
    for (int round = 0; round < 2; round++) {
        json_array_foreach(rows, i, row) {
            const char *input = text_at(row, "input");
            if (!input || text_at(row, "case"))
                continue;
            struct entry *entry = round == 0 ? find_same(key, input) : find_moved(key, input);
            if (!entry && round == 0)
                continue;
            entry = entry ? entry : give_number(key, input);
            entry->is_claimed = true;
            g_free(entry->cells[INPUT]);
            entry->cells[INPUT] = g_canonicalize_filename(input, NULL);
            json_object_set_new(row, "case", json_string(entry->cells[NAME]));
        }
    }
}

static vf_status save(const struct key *key, const char *const *headings, vf_error **err)
{
    VF_AUTO(draft) file = NULL;
    VF_TRY(overview_draft_open(key->b, NAME_KEY_NAME, &file, err));
    csv_write_row(file->stream, headings[0], headings + 1);
    for (guint i = 0; i < key->entries->len; i++) {
        const struct entry *entry = key->entries->pdata[i];
        csv_write_row(file->stream, entry->cells[NAME], (const char *const *)entry->cells + 1);
    }
    VF_TRY(draft_commit(file, err));
    return sync_folder(key->b->folder, err);
}

static GHashTable *new_index(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

vf_status neutral_names_assign(batch *b, json_t *rows, vf_error **err)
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
    guint records = recall(&key);
    if (records > entries->len && !is_present(sign) && !is_present(path))
        return vf_fail(err, VF_EUSAGE,
                       "%s has cases whose names may not be neutral; give --neutral-names another "
                       "--out",
                       b->folder);
    name_rows(&key, rows);
    if (b->dry_run)
        return VF_OK;
    VF_TRY(make_folder(sign, err));
    return save(&key, stored->len ? stored->pdata[0] : VF_WORDS("case", "input"), err);
}
