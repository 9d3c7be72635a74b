#include "io/files/input_file.h"

#include "core/base/file_limits.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BYTES_PER_TASK = 8 << 20 };

static vf_status fail_with_errno(const char *path, vf_error **err)
{
    return vf_fail(err, VF_EIO, "cannot read %s: %s", path, g_strerror(errno));
}

vf_status vf_fail_truncated(const char *path, vf_error **err)
{
    return vf_fail(err, VF_EFORMAT, "%s: the file is truncated; copy or download it again", path);
}

vf_status vf_check_packing(const char *subject, double claimed_bytes, uint64_t stored_bytes,
                           vf_error **err)
{
    if (claimed_bytes <= VF_MOST_BYTES_AT_ANY_RATIO ||
        claimed_bytes <= (double)stored_bytes * VF_MOST_PACKING_RATIO)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT,
                   "%s claims %s of voxels in only %s, past the limit of %d to 1; it is truncated, "
                   "or the header is wrong",
                   subject, vf_bytes_text(claimed_bytes).text,
                   vf_bytes_text((double)stored_bytes).text, VF_MOST_PACKING_RATIO);
}

vf_status vf_input_file_open(const char *path, vf_input_file **out, vf_error **err)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return fail_with_errno(path, err);
    if (!S_ISREG(about.st_mode))
        return vf_fail(err, VF_EIO, "cannot read %s: it is not a plain file", path);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail_with_errno(path, err);
    *out = g_new(vf_input_file, 1);
    **out = (vf_input_file){ g_strdup(path), descriptor, (uint64_t)about.st_size };
    return VF_OK;
}

void vf_input_file_free(vf_input_file *file)
{
    if (!file)
        return;
    close(file->descriptor);
    g_free(file->path);
    g_free(file);
}

struct range {
    const vf_input_file *file;
    uint64_t offset;
    char *bytes;
    size_t count;
};

static vf_status read_part(void *user, size_t index, vf_error **err)
{
    const struct range *range = user;
    size_t at = index * BYTES_PER_TASK, end = MIN(at + BYTES_PER_TASK, range->count);
    while (at < end) {
        ssize_t got = pread(range->file->descriptor, range->bytes + at, end - at,
                            (off_t)(range->offset + at));
        if (got == 0)
            return vf_fail_truncated(range->file->path, err);
        if (got < 0 && errno != EINTR)
            return fail_with_errno(range->file->path, err);
        at += (size_t)MAX(got, 0);
    }
    return VF_OK;
}

vf_status vf_input_file_read(const vf_input_file *file, uint64_t offset, void *bytes, size_t count,
                             vf_error **err)
{
    struct range range = { file, offset, bytes, count };
    return vf_parallel_try(vf_parts(count, BYTES_PER_TASK), read_part, &range, err);
}

bool vf_input_file_has(const vf_input_file *file, uint64_t offset, const char *bytes, size_t count)
{
    char found[16];
    return count <= sizeof found && vf_input_file_read(file, offset, found, count, NULL) == VF_OK &&
           memcmp(found, bytes, count) == 0;
}
