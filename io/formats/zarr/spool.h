/*
 * Where the blocks of a coarser chunk wait for each other. A whole layer of such chunks may be
 * unfinished at once, so they wait in a file. Several threads may use it at once.
 */
#ifndef VF_IO_ZARR_SPOOL_H
#define VF_IO_ZARR_SPOOL_H

#include "io/formats/zarr/layout.h"

typedef struct zarr_spool zarr_spool;

/* For chunks of at most that size. The file is hidden beside `path`. */
vf_status zarr_spool_new(const char *path, size_t chunk_bytes, zarr_spool **out, vf_error **err);

/* Accepts NULL. */
void zarr_spool_free(zarr_spool *spool);

typedef struct zarr_block {
    zarr_chunk_id chunk;
    size_t offset, bytes; /* the blocks of a chunk lie one after another */
    size_t total_bytes;   /* of them all */
} zarr_block;

/* Keeps the block in `values`. If it was the last, sets *complete and puts all of them there. */
vf_status zarr_spool_add(zarr_spool *spool, const zarr_block *block, void *values, bool *complete,
                         vf_error **err);

#endif
