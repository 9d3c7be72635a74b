#include "io/formats/tiff/handle.h"

#include "core/base/text.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static tmsize_t transfer(tiff_handle *handle, char *bytes, tmsize_t count, bool writing)
{
    tmsize_t done = 0;
    while (done < count) {
        size_t left = (size_t)(count - done);
        off_t at = (off_t)(handle->position + handle->shift);
        ssize_t moved = writing ? pwrite(handle->descriptor, bytes + done, left, at)
                                : pread(handle->descriptor, bytes + done, left, at);
        if (moved < 0 && errno == EINTR)
            continue;
        if (moved <= 0) {
            if (!handle->fault)
                handle->fault = g_strdup(moved ? g_strerror(errno) : "the file is truncated");
            break;
        }
        done += moved;
        handle->position += (uint64_t)moved;
    }
    return done;
}

static tmsize_t on_read(thandle_t handle, void *bytes, tmsize_t count)
{
    return transfer(handle, bytes, count, false);
}

static tmsize_t on_write(thandle_t handle, void *bytes, tmsize_t count)
{
    return transfer(handle, bytes, count, true);
}

static toff_t on_size(thandle_t user)
{
    const tiff_handle *handle = user;
    struct stat about;
    return fstat(handle->descriptor, &about) == 0 ? (toff_t)about.st_size : 0;
}

static toff_t on_seek(thandle_t user, toff_t offset, int whence)
{
    tiff_handle *handle = user;
    if (whence != SEEK_SET)
        offset += whence == SEEK_END ? on_size(handle) : handle->position;
    return handle->position = offset;
}

static int on_close(thandle_t user)
{
    (void)user;
    return 0;
}

VF_PRINTF(4, 0)
static int on_error(TIFF *tiff, void *user, const char *where, const char *format, va_list args)
{
    (void)tiff;
    (void)where;
    tiff_handle *handle = user;
    if (!handle->fault)
        handle->fault = vf_vformat(format, args);
    return 1;
}

/* Most warnings are about unknown tags, but libjpeg's mean that it made pixels up. */
VF_PRINTF(4, 0)
static int on_warning(TIFF *tiff, void *user, const char *where, const char *format, va_list args)
{
    return g_strcmp0(where, "JPEGLib") == 0 ? on_error(tiff, user, where, format, args) : 1;
}

vf_status tiff_handle_open(const char *path, int descriptor, const char *mode, tiff_handle **out,
                           vf_error **err)
{
    VF_AUTO(tiff_handle) handle = g_new(tiff_handle, 1);
    *handle =
        (tiff_handle){ .path = g_strdup(path), .writing = *mode == 'w', .descriptor = descriptor };
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return vf_fail(err, VF_ENOMEM, "%s: not enough memory", path);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, handle);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, handle);
    handle->tiff = TIFFClientOpenExt(path, mode, handle, on_read, on_write, on_seek, on_close,
                                     on_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    VF_TRY(tiff_handle_check(handle, handle->tiff != NULL, err));
    *out = VF_MOVE(handle);
    return VF_OK;
}

void tiff_handle_free(tiff_handle *handle)
{
    if (!handle)
        return;
    if (handle->tiff)
        TIFFClose(handle->tiff);
    g_free(handle->path);
    g_free(handle->fault);
    g_free(handle);
}

vf_status tiff_handle_read(tiff_handle *handle, uint64_t offset, void *bytes, size_t count,
                           vf_error **err)
{
    handle->position = offset;
    return tiff_handle_check(handle, on_read(handle, bytes, (tmsize_t)count) == (tmsize_t)count,
                             err);
}

vf_status tiff_handle_check(const tiff_handle *handle, bool succeeded, vf_error **err)
{
    if (succeeded && !handle->fault)
        return VF_OK;
    const char *fault = handle->fault ? handle->fault : "libtiff gave no reason";
    if (handle->writing)
        return vf_fail(err, VF_EIO, "cannot write %s: %s", handle->path, fault);
    return vf_fail(err, VF_EFORMAT, "%s: damaged or unsupported TIFF: %s", handle->path, fault);
}
