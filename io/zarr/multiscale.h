/* An image in a Zarr store: the levels of an OME-NGFF multiscale, or one plain array. */
#ifndef VF_IO_ZARR_MULTISCALE_H
#define VF_IO_ZARR_MULTISCALE_H

#include "io/zarr/axes.h"

typedef struct zarr_level {
    zarr_node node;
    zarr_array array;
    zarr_axes axes;
} zarr_level;

/*
 * Finds the level that is asked for, and sets the source's shape, frames and details. The caller
 * clears the level's node, also after a failure.
 */
vf_status zarr_find_level(const vf_read_request *request, zarr_level *level, vf_source *source,
                          vf_error **err);

#endif
