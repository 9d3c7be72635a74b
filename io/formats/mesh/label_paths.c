#include "io/formats/mesh/label_paths.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NAME_BYTES = 160 };

static const char *file_name_in(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool vf_is_path_of_labels(const char *path)
{
    return strstr(file_name_in(path), "{name}") || strstr(file_name_in(path), "{label}");
}

/* Names come from files, so they must not lead to another folder, or look like an option. */
static GString *safe_name(const vf_label *label)
{
    GString *name = g_string_new(NULL);
    for (const char *at = label->name; *at && name->len < MOST_NAME_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_safe = g_unichar_isalnum(letter) || g_unichar_ismark(letter) ||
                       (name->len > 0 && (letter == '-' || letter == '.'));
        g_string_append_unichar(name, is_safe ? letter : '_');
    }
    if (name->len == 0)
        g_string_printf(name, "label_%" PRId64, label->value);
    return name;
}

GPtrArray *vf_paths_of_labels(const char *path, const vf_label_set *set)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *pattern = file_name_in(path);
    for (size_t i = 0; i < MAX(vf_label_set_count(set), 1); i++) {
        const vf_label *label = vf_label_set_at(set, i), only = { 1, "" };
        label = label ? label : &only;
        g_autofree char *value = g_strdup_printf("%" PRId64, label->value);
        g_autoptr(GString) name = safe_name(label);
        /* Some disks take no notice of letter case. */
        while (!strstr(pattern, "{label}") &&
               !g_hash_table_add(taken, g_utf8_casefold(name->str, -1)))
            g_string_append_printf(name, "_%s", value);
        GString *own = g_string_new(pattern);
        g_string_replace(own, "{label}", value, 0);
        g_string_replace(own, "{name}", name->str, 0);
        g_ptr_array_add(paths,
                        g_string_free(g_string_prepend_len(own, path, pattern - path), FALSE));
    }
    return paths;
}
