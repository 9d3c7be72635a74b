#include "io/files/replacement.h"

#include "core/base/error.h"
#include "io/files/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>

vf_status vf_fail_to_write(const char *path, vf_error **err)
{
    return vf_fail(err, VF_EIO, "cannot write %s: %s", path, g_strerror(errno));
}

struct progress {
    char *older; /* where it waits; NULL if there is none */
    bool in_place;
};

/* All older files go first, from the last, so that no kill leaves a header with other voxels. */
static vf_status move_all(const vf_replacement *const *files, size_t count, const char *aside,
                          struct progress *progress, vf_error **err)
{
    for (size_t i = count; i-- > 0;) {
        g_autofree char *older = g_strdup_printf("%s-older-%zu", aside, i);
        if (rename(files[i]->path, older) == 0)
            progress[i].older = g_steal_pointer(&older);
        else if (errno != ENOENT)
            return vf_fail_to_write(files[i]->path, err);
    }
    for (size_t i = 0; i < count && files[i]->draft; i++) {
        if (rename(files[i]->draft, files[i]->path) != 0)
            return vf_fail_to_write(files[i]->path, err);
        progress[i].in_place = true;
    }
    return VF_OK;
}

static void undo(const vf_replacement *file, const struct progress *progress, vf_error **err)
{
    if (progress->in_place)
        vf_draft_remove(file->path);
    if (progress->older && rename(progress->older, file->path) != 0)
        vf_error_append(err, "; the older %s is kept as %s", file->path, progress->older);
}

vf_status vf_replace_all(const vf_replacement *const *files, size_t count, const char *aside,
                         vf_error **err)
{
    const vf_replacement *first = files[0];
    if (count == 1 && !first->is_folder)
        return rename(first->draft, first->path) == 0 ? VF_OK : vf_fail_to_write(first->path, err);
    /* This needs an older folder, and a file system that can do it. */
    if (count == 1 &&
        renameat2(AT_FDCWD, first->draft, AT_FDCWD, first->path, RENAME_EXCHANGE) == 0)
        return VF_OK;

    g_autofree struct progress *progress = g_new0(struct progress, count);
    vf_status status = move_all(files, count, aside, progress, err);
    for (size_t i = 0; i < count; i++) {
        if (status != VF_OK)
            undo(files[i], &progress[i], err);
        else if (progress[i].older)
            vf_draft_remove(progress[i].older);
        g_free(progress[i].older);
    }
    return status;
}
