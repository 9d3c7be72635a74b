/* Finds and decodes the chunks of an array. Each thread needs a loader of its own. */
#ifndef VF_IO_ZARR_CHUNK_LOADER_H
#define VF_IO_ZARR_CHUNK_LOADER_H

#include "io/formats/zarr/array.h"

typedef struct zarr_loader zarr_loader;

/* Both must outlive the result. */
zarr_loader *zarr_loader_new(const zarr_node *node, const zarr_array *array);

void zarr_loader_free(zarr_loader *loader);
VF_DEFINE_AUTO(zarr_loader, zarr_loader_free)

/*
 * Gives the chunk at that place in the grid of chunks, in the host's byte order, or NULL if none
 * is stored. The values last until the next call.
 */
vf_status zarr_load_chunk(zarr_loader *loader, const int64_t *place, const void **values,
                          vf_error **err);

#endif
