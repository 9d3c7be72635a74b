#ifndef VF_IO_REGION_BLOCKS_H
#define VF_IO_REGION_BLOCKS_H

#include <voxflow/region.h>

/* The blocks of that size that a flat region touches: the first, how many each way, and in all. */
static inline size_t vf_region_blocks(const vf_region *region, const int64_t block[2],
                                      int64_t first[2], int64_t count[2])
{
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = region->start[axis] / block[axis];
        count[axis] =
            (region->start[axis] + region->size[axis] - 1) / block[axis] + 1 - first[axis];
    }
    return (size_t)(count[0] * count[1]);
}

#endif
