/* The files of a zip archive, by their names in it. Several threads may use one archive. */
#ifndef VF_IO_ZARR_ARCHIVE_H
#define VF_IO_ZARR_ARCHIVE_H

#include "io/files/bulk.h"

#include <glib.h>

typedef struct zarr_archive zarr_archive;

typedef struct zarr_member {
    const char *name;
    uint64_t index, size;
    bool is_packed; /* so it can only be read whole */
} zarr_member;

vf_status zarr_archive_open(const char *path, zarr_archive **out, vf_error **err);

/* Both accept NULL. */
zarr_archive *zarr_archive_ref(zarr_archive *archive);
void zarr_archive_unref(zarr_archive *archive);
VF_DEFINE_AUTO(zarr_archive, zarr_archive_unref)

/* Absolute. */
const char *zarr_archive_path(const zarr_archive *archive);

/* The first member, in the order of names, that does not come before `name`; NULL if none. */
const zarr_member *zarr_archive_seek(const zarr_archive *archive, const char *name);

/* The range must lie within the member. If it is all of that, the checksum is verified. */
vf_status zarr_archive_read(zarr_archive *archive, const zarr_member *member, uint64_t offset,
                            void *bytes, size_t count, vf_error **err);

#endif
