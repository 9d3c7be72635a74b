/* Filters that copy voxels to other indices, and leave each in its place in the world. */
#ifndef VF_FILTERS_REARRANGE_H
#define VF_FILTERS_REARRANGE_H

#include "filters/skeletons/common.h"

/* What lies beyond the input. */
typedef enum vf_fill {
    VF_FILL_CONSTANT,
    VF_FILL_NEAREST, /* a a | a b c */
    VF_FILL_MIRROR,  /* c b | a b c */
} vf_fill;

/* Index i of an axis of the output is first + step * i on the input's axis `source`. */
typedef struct vf_axis_walk {
    int source;
    int step; /* 1 or -1 */
    int64_t first, size;
} vf_axis_walk;

typedef struct vf_rearrangement {
    vf_axis_walk axes[3];
    vf_fill fill;
    double outside;
} vf_rearrangement;

/* All of an axis, forwards or backwards. */
vf_axis_walk vf_whole_axis(const vf_grid *grid, int source, bool backwards);

/* The rearrangement that changes nothing. */
vf_rearrangement vf_whole_image(const vf_grid *grid);

/* Lets a filter whose state is `how`, and whose run is vf_run_rearrange, go in tiles. */
void vf_plan_rearranged_tiles(vf_plan *plan, const vf_rearrangement *how);

/* A filter whose plan ends with the first has the second as its `run`. */
vf_status vf_plan_rearrange(vf_plan *plan, const vf_rearrangement *how);
vf_status vf_run_rearrange(vf_job *job, const void *args);

#endif
