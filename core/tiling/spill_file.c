#include "core/tiling/spill_file.h"

#include "core/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* /tmp is often held in memory, which is what we are short of. */
static const char *spill_folder(void)
{
    const char *chosen = g_getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/var/tmp";
}

static vf_status fail_spill(const vf_spill_file *file, int cause, vf_error **err)
{
    return vf_fail(err, VF_EIO, "cannot keep a result of %s in %s: %s; TMPDIR names another folder",
                   vf_bytes_text((double)file->result_bytes).text, spill_folder(),
                   g_strerror(cause));
}

static vf_status open_spill(vf_spill_file *file, vf_error **err)
{
    g_autofree char *path = g_build_filename(spill_folder(), "voxflow-XXXXXX", NULL);
    file->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file->descriptor < 0 || unlink(path) != 0)
        return fail_spill(file, errno, err);
    return VF_OK;
}

vf_status vf_spill_file_move(vf_spill_file *file, bool writes, void *data, size_t bytes,
                             uint64_t offset, vf_error **err)
{
    if (writes && file->descriptor < 0)
        VF_TRY(open_spill(file, err));
    for (size_t done = 0; done < bytes;) {
        char *at = (char *)data + done;
        off_t place = (off_t)(offset + done);
        ssize_t moved = writes ? pwrite(file->descriptor, at, bytes - done, place)
                               : pread(file->descriptor, at, bytes - done, place);
        if (moved > 0)
            done += (size_t)moved;
        else if (moved == 0 || errno != EINTR)
            return fail_spill(file, moved ? errno : EIO, err);
    }
    return VF_OK;
}

void vf_spill_file_close(vf_spill_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
}
