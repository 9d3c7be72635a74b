/* Planning a gather, with what built-in filters have beyond <voxflow/gather.h>. */
#ifndef VF_FILTERS_SKELETONS_GATHER_PLAN_H
#define VF_FILTERS_SKELETONS_GATHER_PLAN_H

#include "filters/skeletons/gather_overlap.h"
#include "filters/skeletons/spline.h"

#include <voxflow/gather.h>

/* The state of a plan that gathers. */
typedef struct vf_gather {
    vf_grid grid;      /* of the output */
    vf_affine map;     /* from its indices to the input's */
    vf_sampling asked; /* by the keys */
    vf_sampling used;  /* once the input's voxels have decided what the keys leave open */
    bool stays_inside;
    bool takes_far_face[3];
} vf_gather;

/* The map from the indices of `out` to those of `in` that keeps each point's place in the world. */
vf_affine vf_index_map(const vf_grid *out, const vf_grid *in);

/*
 * Declares the output on `grid`, with the input's type, and the scratch memory and the state. `map`
 * takes indices of the output to those of the input; NULL keeps each point's place in the world.
 */
vf_status vf_plan_gather(vf_plan *plan, const vf_grid *grid, const vf_affine *map,
                         vf_sampling sampling);

/* The inspection that vf_plan_gather declares. It settles what the keys leave open. */
vf_status vf_gather_inspect(vf_job *job, const void *args);

/* Moves a map that all but meets voxel centres, or eighths between them, onto those. */
void vf_snap_to_centres(vf_affine *map, const int64_t size[3]);

/* For an output that would be all `outside`. If that key is given, it only warns. */
vf_status vf_refuse_empty_gather(vf_plan *plan, const char *remedy);

/*
 * vf_plan_affine_gather for a map that only scales and shifts each axis. A last voxel whose centre
 * lies on the input's far face counts as inside, or halving an odd size would end in a plane of
 * `outside`.
 */
vf_status vf_plan_scaling_gather(vf_plan *plan, const vf_grid *grid, const double steps[3],
                                 const double starts[3], vf_sampling sampling);

#endif
