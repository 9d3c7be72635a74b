/*
 * The files of a Zarr store, on the disk if `archive` is NULL. Paths lead into an archive as into a
 * folder, as in cells.zip/0/.zarray.
 */
#ifndef VF_IO_ZARR_STORE_H
#define VF_IO_ZARR_STORE_H

#include "io/files/input_file.h"
#include "io/formats/zarr/archive.h"

/* Opens the archive that the path names or leads into, if any, and gives the folder of the image.
 */
vf_status zarr_store_open(const char *path, zarr_archive **archive, char **folder, vf_error **err);

/* Whether the folder has the metadata of an array or a group. */
bool zarr_store_has_node(const zarr_archive *archive, const char *folder);
bool zarr_store_has_folder(const zarr_archive *archive, const char *path);

/* The names in a folder. Free them with g_strfreev. */
char **zarr_store_list(const zarr_archive *archive, const char *folder);

typedef struct zarr_file {
    char *path;
    uint64_t size;
    vf_input_file *plain;
    zarr_archive *archive; /* must outlive it */
    const zarr_member *member;
    vf_bulk *unpacked;
} zarr_file;

/* Leaves *out NULL if there is no such file. */
vf_status zarr_file_open(zarr_archive *archive, const char *path, zarr_file **out, vf_error **err);

/* Accepts NULL. */
void zarr_file_free(zarr_file *file);
VF_DEFINE_AUTO(zarr_file, zarr_file_free)

/* The range must lie within the file. For one thread. */
vf_status zarr_file_read(zarr_file *file, uint64_t offset, void *bytes, size_t count,
                         vf_error **err);

#endif
