#include "cli/batch/pairing.h"

#include "cli/batch/files.h"

#include <string.h>

static char *key_by(const struct party *party, unsigned traits)
{
    const char *path = party->path ? party->path : "";
    g_autofree char *folder = g_path_get_dirname(path);
    const char *parts[] = { party->family,  party->source,      party->settings,
                            party->content, strrchr(path, '/'), strrchr(folder, '/') };
    GString *key = g_string_new(traits & IS_GONE && party->c && is_present(path) ? "present" : "");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (traits & 1u << i)
            g_string_append_printf(key, "%s\n", parts[i] ? parts[i] : "");
    }
    return g_string_free(key, FALSE);
}

GHashTable *group_by(const GPtrArray *parties, unsigned traits)
{
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < parties->len; i++) {
        struct party *party = parties->pdata[i];
        if (party->match)
            continue;
        g_autofree char *key = key_by(party, traits);
        if (!g_hash_table_contains(groups, key))
            g_hash_table_insert(groups, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(groups, key), party);
    }
    return groups;
}

GQueue *group_of(GHashTable *groups, const struct party *party, unsigned traits)
{
    static GQueue empty = G_QUEUE_INIT;
    g_autofree char *key = key_by(party, traits);
    GQueue *group = g_hash_table_lookup(groups, key);
    return group ? group : &empty;
}
