/* An image that is filled tile by tile. What does not fit a little memory goes to a nameless file.
 */
#ifndef VF_FILTERS_TILE_STORE_H
#define VF_FILTERS_TILE_STORE_H

#include <voxflow/region.h>

/* Counted. */
typedef struct vf_tile_store vf_tile_store;

/* Tiles are numbered with x running fastest. Those that are never put hold `outside`. */
vf_tile_store *vf_tile_store_new(const vf_shape *shape, const int64_t tile[3], double outside);

void vf_tile_store_unref(vf_tile_store *store);

/* `voxels` is a whole tile, also at the border. */
vf_status vf_tile_store_put(vf_tile_store *store, int64_t number, const void *voxels,
                            vf_error **err);

/* A lazy image of it, once all tiles are put. The caller owns *out. */
vf_status vf_tile_store_image(vf_tile_store *store, vf_image **out, vf_error **err);

#endif
