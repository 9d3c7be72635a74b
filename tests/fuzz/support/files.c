#include "tests/fuzz/support/files.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

static const char mark[] = "@@@@";

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *about,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static bool is_plain_name(const char *name)
{
    static const char allowed[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./";
    return *name && strlen(name) < 64 && !name[strspn(name, allowed)] && !strstr(name, "..");
}

/* An earlier file may be in the way. */
static bool write_file(const char *path, const char *bytes, size_t count)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0700) == 0 &&
           g_file_set_contents_full(path, bytes, (gssize)count, G_FILE_SET_CONTENTS_NONE, 0600,
                                    NULL);
}

char *fuzz_unpack(const uint8_t *data, size_t size)
{
    enum { OPEN_FOLDERS = 16 };
    nftw("case", remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    char *first = NULL;
    const char *end = (const char *)data + size;
    for (const char *at = memmem(data, size, mark, strlen(mark)), *next; at; at = next) {
        at += strlen(mark);
        const char *content = memchr(at, '\n', (size_t)(end - at));
        if (!content)
            break;
        g_autofree char *name = g_strndup(at, (size_t)(content++ - at));
        g_autofree char *path = g_strconcat("case/", name, NULL);
        next = memmem(content, (size_t)(end - content), mark, strlen(mark));
        if (is_plain_name(name) &&
            write_file(path, content, (size_t)((next ? next : end) - content)) && !first)
            first = g_steal_pointer(&path);
    }
    return first;
}

bool fuzz_may_lead_outside(const uint8_t *data, size_t size)
{
    for (size_t i = 1; i < size; i++) {
        bool starts_a_value = data[i - 1] <= ' ' || data[i - 1] == ':' || data[i - 1] == '=';
        if ((data[i] == '/' && starts_a_value) || (data[i] == '.' && data[i - 1] == '.'))
            return true;
    }
    return false;
}
