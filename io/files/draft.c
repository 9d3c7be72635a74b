#include "io/files/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/self/fd"

char *vf_draft_home(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_missing = access(folder, F_OK) != 0 && errno == ENOENT && !g_str_equal(folder, path);
    return is_missing ? vf_draft_home(folder) : g_steal_pointer(&folder);
}

int vf_draft_open_unnamed(const char *home, mode_t mode)
{
    /* Without /proc it could never be given a name. */
    return access(DESCRIPTORS, X_OK) == 0 ? open(home, O_TMPFILE | O_RDWR | O_CLOEXEC, mode) : -1;
}

char *vf_draft_link(int descriptor, const char *home)
{
    g_autofree char *unnamed = g_strdup_printf(DESCRIPTORS "/%d", descriptor);
    for (;;) {
        g_autofree char *draft =
            g_strdup_printf("%s/" VF_DRAFT_PREFIX "%x-%08x", home, getpid(), g_random_int());
        if (linkat(AT_FDCWD, unnamed, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0)
            return g_steal_pointer(&draft);
        if (errno != EEXIST)
            return NULL;
    }
}

int vf_draft_open_hidden(const char *home, mode_t mode, char **draft)
{
    g_autofree char *hidden = g_build_filename(home, VF_DRAFT_PREFIX "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(hidden, O_RDWR | O_CLOEXEC, (int)mode);
    if (descriptor >= 0)
        *draft = g_steal_pointer(&hidden);
    return descriptor;
}

static int remove_entry(const char *path, const struct stat *about G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    (void)remove(path);
    return 0;
}

void vf_draft_remove(const char *draft)
{
    enum { MOST_OPEN_FOLDERS = 16 };
    nftw(draft, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* The lock lasts until the descriptor is closed or its process dies. -1 if another holds it. */
static int lock_folder(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

/* It tells the machine too, since others that share the disk may not see a folder's lock. */
static char *folder_prefix(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *owner = g_strconcat(g_get_host_name(), "/", name, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, owner, -1);
    return g_strdup_printf(VF_DRAFT_PREFIX "%.16s-", digest);
}

/* A longer name is that of an older output, which a commit has set aside. */
static void remove_abandoned(const char *home, const char *prefix, size_t name_length)
{
    g_autoptr(GDir) entries = g_dir_open(home, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, prefix) || strlen(name) != name_length)
            continue;
        g_autofree char *draft = g_build_filename(home, name, NULL);
        int lock = lock_folder(draft);
        if (lock < 0)
            continue;
        vf_draft_remove(draft);
        close(lock);
    }
}

char *vf_draft_make_folder(const char *home, const char *path, mode_t mode, int *lock)
{
    g_autofree char *prefix = folder_prefix(path), *name = g_strconcat(prefix, "XXXXXX", NULL);
    remove_abandoned(home, prefix, strlen(name));
    g_autofree char *draft = g_build_filename(home, name, NULL);
    if (!g_mkdtemp_full(draft, (int)mode))
        return NULL;
    *lock = lock_folder(draft);
    return g_steal_pointer(&draft);
}
