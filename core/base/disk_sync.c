#include "core/base/disk_sync.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 16 };

/* Some file systems cannot be asked, above all for a folder. */
bool vf_sync_descriptor(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool vf_sync_path(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno == EACCES; /* a drop box may be written to, but not opened */
    int failure = vf_sync_descriptor(descriptor) ? 0 : errno;
    close(descriptor);
    errno = failure;
    return !failure;
}

static int sync_entry(const char *path, const struct stat *about G_GNUC_UNUSED,
                      int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return vf_sync_path(path) ? 0 : -1;
}

bool vf_sync_tree(const char *folder)
{
    return nftw(folder, sync_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
}
