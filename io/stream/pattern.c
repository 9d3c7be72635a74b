#include "io/stream/pattern.h"

#include "core/base/web_address.h"

#include <inttypes.h>
#include <string.h>

/* Only the file's own name counts, since folders often hold such characters. */
vf_pattern vf_pattern_parse(const char *path)
{
    if (vf_is_web_address(path))
        return (vf_pattern){ path };
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (const char *c = name; (c = strchr(c, '%')); c++) {
        int width = c[1] == '0' ? (int)strspn(c + 1, "0123456789") : 0;
        if (width <= 3 && c[1 + width] == 'd')
            return (vf_pattern){ path, (int)(c - path), 2 + width,
                                 MAX((int)g_ascii_strtoll(c + 1, NULL, 10), 1) };
    }
    const char *hash = strchr(name, '#');
    int hashes = hash ? (int)strspn(hash, "#") : 0;
    return (vf_pattern){ path, hash ? (int)(hash - path) : 0, hashes, hashes };
}

char *vf_pattern_path(const vf_pattern *p, int64_t number)
{
    return g_strdup_printf("%.*s%0*" PRId64 "%s", p->at, p->path, p->digits, number,
                           p->path + p->at + p->length);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

GArray *vf_pattern_list(const vf_pattern *p, int64_t first)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_autofree char *folder = g_path_get_dirname(p->path);
    const char *slash = strrchr(p->path, '/'), *own = slash ? slash + 1 : p->path;
    const char *tail = p->path + p->at + p->length;
    size_t lead = (size_t)(p->path + p->at - own);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (strlen(name) <= lead + strlen(tail))
            continue;
        g_autofree char *digits = g_strndup(name + lead, strlen(name) - lead - strlen(tail));
        int64_t number = g_ascii_strtoll(digits, NULL, 10);
        g_autofree char *path = vf_pattern_path(p, number);
        if (number >= first && g_str_equal(path + (own - p->path), name))
            g_array_append_val(numbers, number);
    }
    g_array_sort(numbers, compare_numbers);
    return numbers;
}
