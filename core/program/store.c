#include "core/program/store.h"

#include <string.h>

/* A file is the binary's MD5 in hex, then the binary: drivers crash on one that is damaged. */
enum { CHECKSUM_LENGTH = 32 };

char *vf_store_path(const vf_device_info *device, const char *source, const char *options)
{
    g_autofree char *identity =
        g_strjoin("\n", device->platform, device->name, device->driver, options, source, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    const char *folder = g_getenv("VOXFLOW_CACHE_DIR");
    if (folder && *folder)
        return g_build_filename(folder, key, NULL);
    return g_build_filename(g_get_user_cache_dir(), "voxflow", key, NULL);
}

GBytes *vf_store_load(const char *path)
{
    const char *rebuild = g_getenv("VOXFLOW_REBUILD");
    char *content = NULL;
    size_t length = 0;
    if ((rebuild && *rebuild && !g_str_equal(rebuild, "0")) ||
        !g_file_get_contents(path, &content, &length, NULL))
        return NULL;
    g_autoptr(GBytes) file = g_bytes_new_take(content, length);
    if (length <= CHECKSUM_LENGTH)
        return NULL;
    g_autoptr(GBytes) binary =
        g_bytes_new_from_bytes(file, CHECKSUM_LENGTH, length - CHECKSUM_LENGTH);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, binary);
    return memcmp(checksum, content, CHECKSUM_LENGTH) == 0 ? g_steal_pointer(&binary) : NULL;
}

void vf_store_save(const char *path, GBytes *binary)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, binary);
    g_autoptr(GString) content = g_string_new(checksum);
    g_string_append_len(content, g_bytes_get_data(binary, NULL), (gssize)g_bytes_get_size(binary));
    /* This writes beside the file and renames, so other processes never see a part. */
    g_file_set_contents_full(path, content->str, (gssize)content->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0644, NULL);
}
