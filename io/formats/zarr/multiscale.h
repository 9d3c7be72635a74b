/* An image in a Zarr store: the levels of an OME-NGFF multiscale, or one plain array. */
#ifndef VF_IO_ZARR_MULTISCALE_H
#define VF_IO_ZARR_MULTISCALE_H

#include "io/formats/zarr/axes.h"

typedef struct zarr_level {
    zarr_node node;
    zarr_array array;
    zarr_axes axes;
    vf_shape shape;
} zarr_level;

void zarr_level_clear(zarr_level *level);

/*
 * Appends the level that is asked for, and then the coarser ones that can be read. The first sets
 * the source's shape, frames and details.
 */
vf_status zarr_find_levels(const vf_read_request *request, GArray *levels, vf_source *source,
                           vf_error **err);

#endif
