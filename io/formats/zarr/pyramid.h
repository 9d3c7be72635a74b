/* The levels that we write, and how each is made from the one before. */
#ifndef VF_IO_ZARR_PYRAMID_H
#define VF_IO_ZARR_PYRAMID_H

#include <glib.h>
#include <voxflow/image.h>

typedef struct zarr_tier {
    int64_t size[3], chunk[3];
    int64_t factor[3]; /* voxels of the finest level in one of this */
    int halved[3];     /* 1 along the axes that the next level halves, else 0 */
} zarr_tier;

/* Tiers, the finest first. A chunk is a power of two along each axis that it does not cover. */
GArray *zarr_pyramid_plan(const vf_grid *grid);

/*
 * Makes a block of the next level from `size` values at the start of a chunk of this one. Each
 * value is a mean, or for labels the commonest, and the first of those.
 */
void zarr_halve(const zarr_tier *tier, vf_type type, bool labels, const void *chunk,
                const int64_t size[3], void *block);

static inline int64_t zarr_halved_size(const zarr_tier *tier, int axis, int64_t size)
{
    return (size + tier->halved[axis]) >> tier->halved[axis];
}

static inline size_t zarr_volume(const int64_t size[3])
{
    return (size_t)(size[0] * size[1] * size[2]);
}

#endif
