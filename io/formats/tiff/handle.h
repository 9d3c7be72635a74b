/* libtiff over a descriptor that several handles may share, with its messages caught. */
#ifndef VF_IO_TIFF_HANDLE_H
#define VF_IO_TIFF_HANDLE_H

#include <tiffio.h>
#include <voxflow/base.h>

typedef struct tiff_handle {
    TIFF *tiff;
    char *path;
    bool writing;
    int descriptor;
    uint64_t position;
    uint64_t shift; /* added to each position, to reach pixels that have no page of their own */
    char *fault;    /* the first thing that went wrong, or NULL */
} tiff_handle;

/* `mode` is libtiff's. The descriptor must outlive *out. */
vf_status tiff_handle_open(const char *path, int descriptor, const char *mode, tiff_handle **out,
                           vf_error **err);

/* Accepts NULL. */
void tiff_handle_free(tiff_handle *handle);
VF_DEFINE_AUTO(tiff_handle, tiff_handle_free)

/* Reads bytes of the file past libtiff. */
vf_status tiff_handle_read(tiff_handle *handle, uint64_t offset, void *bytes, size_t count,
                           vf_error **err);

/* Fails if libtiff has reported an error, or if `succeeded` is false. */
vf_status tiff_handle_check(const tiff_handle *handle, bool succeeded, vf_error **err);

#endif
