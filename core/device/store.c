#include "core/device/store.h"

#include <fcntl.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file is a checksum in hex, then the binary: drivers crash on one that is damaged. */
enum { CHECKSUM_LENGTH = 32, MOST_BYTES = 256 << 20, LONGEST_ACCOUNT = 4096 };
#define FORMAT_VERSION "2"

/* GLib's own function prints a warning for a user who has no account, as in many containers. */
char *vf_user_cache_folder(void)
{
    const char *caches = g_getenv("XDG_CACHE_HOME"), *home = g_getenv("HOME");
    if (caches && *caches)
        return g_strdup(caches);
    struct passwd account, *found = NULL;
    char texts[LONGEST_ACCOUNT];
    if (!home || !*home) {
        getpwuid_r(geteuid(), &account, texts, sizeof texts, &found);
        home = found ? found->pw_dir : NULL;
    }
    return home && *home ? g_build_filename(home, ".cache", NULL) : NULL;
}

bool vf_variable_is_on(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value && !g_str_equal(value, "0");
}

char *vf_store_path(const vf_device_info *device, const char *source, const char *options)
{
    g_autofree char *identity = g_strjoin("\n", FORMAT_VERSION, device->platform, device->name,
                                          device->driver, options, source, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    const char *folder = g_getenv("VOXFLOW_CACHE_DIR");
    if (folder && *folder)
        return g_build_filename(folder, key, NULL);
    g_autofree char *caches = vf_user_cache_folder();
    return caches ? g_build_filename(caches, "voxflow", key, NULL) : NULL;
}

/* It covers the file's name, so that no program passes for another. */
static char *checksum_of(const char *path, GBytes *binary)
{
    g_autofree char *key = g_path_get_basename(path);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)key, -1);
    g_checksum_update(sum, g_bytes_get_data(binary, NULL), (gssize)g_bytes_get_size(binary));
    return g_strdup(g_checksum_get_string(sum));
}

/* On a CPU a binary is native code, so what others have dropped into the folder is not run. */
static bool is_trusted(const char *path, const struct stat *file)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat above;
    return file->st_uid == geteuid() || (stat(folder, &above) == 0 && file->st_uid == above.st_uid);
}

static GBytes *read_entry(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    struct stat file;
    bool may_be_ours = fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
                       file.st_size > CHECKSUM_LENGTH && file.st_size <= MOST_BYTES &&
                       is_trusted(path, &file);
    g_autofree char *content = may_be_ours ? g_malloc(file.st_size) : NULL;
    bool is_whole = content && read(descriptor, content, file.st_size) == file.st_size;
    close(descriptor);
    return is_whole ? g_bytes_new_take(g_steal_pointer(&content), file.st_size) : NULL;
}

GBytes *vf_store_load(const char *path)
{
    g_autoptr(GBytes) file =
        !path || vf_variable_is_on("VOXFLOW_REBUILD") ? NULL : read_entry(path);
    if (!file)
        return NULL;
    g_autoptr(GBytes) binary =
        g_bytes_new_from_bytes(file, CHECKSUM_LENGTH, g_bytes_get_size(file) - CHECKSUM_LENGTH);
    g_autofree char *checksum = checksum_of(path, binary);
    bool is_intact = memcmp(checksum, g_bytes_get_data(file, NULL), CHECKSUM_LENGTH) == 0;
    return is_intact ? g_steal_pointer(&binary) : NULL;
}

void vf_store_save(const char *path, GBytes *binary)
{
    if (!path)
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *checksum = checksum_of(path, binary);
    g_autoptr(GString) content = g_string_new(checksum);
    g_string_append_len(content, g_bytes_get_data(binary, NULL), (gssize)g_bytes_get_size(binary));
    /* This writes beside the file and renames, so other processes never see a part. */
    g_file_set_contents_full(path, content->str, (gssize)content->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0644, NULL);
}
