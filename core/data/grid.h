#ifndef VF_CORE_GRID_H
#define VF_CORE_GRID_H

#include <string.h>
#include <voxflow/image.h>

/* Size, spacing, origin and direction on one line. Free it with g_free. */
char *vf_grid_text(const vf_grid *grid);

/* Such as "181x217x181 uint8". Free it with g_free. */
char *vf_shape_text(const vf_shape *shape);

bool vf_shape_equal(const vf_shape *a, const vf_shape *b);

/* Whether their voxels lie alike in memory, wherever they are in the world. */
static inline bool vf_shapes_share_layout(const vf_shape *a, const vf_shape *b)
{
    return a->type == b->type && a->components == b->components &&
           memcmp(a->grid.size, b->grid.size, sizeof a->grid.size) == 0;
}

/* The axis that slabs are cut across. */
static inline int vf_slowest_axis(const vf_grid *grid)
{
    return grid->size[2] > 1 ? 2 : 1;
}

#endif
