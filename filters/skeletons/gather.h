/* What built-in filters have of the gather skeleton beyond <voxflow/gather.h>. */
#ifndef VF_FILTERS_GATHER_H
#define VF_FILTERS_GATHER_H

#include "filters/skeletons/common.h"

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

/* Whether any voxel of an output of `size` falls within the input, and whether all do. */
bool vf_map_meets(const vf_affine *map, const int64_t size[3], const int64_t in_size[3]);
bool vf_map_stays_inside(const vf_affine *map, const int64_t size[3], const int64_t in_size[3]);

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

/*
 * The run of a plan from vf_plan_gather, also for a tile. `field` lies on the job's output, and it
 * and `field_to_voxels` are as in vf_gathering.
 */
vf_status vf_run_field_gather(vf_job *job, vf_image *field, const double field_to_voxels[9]);

/* For an output that would be all `outside`. If that key is given, it only warns. */
vf_status vf_refuse_empty_gather(vf_plan *plan, const char *remedy);

/*
 * vf_plan_affine_gather for a map that only scales and shifts each axis. A last voxel whose centre
 * lies on the input's far face counts as inside, or halving an odd size would end in a plane of
 * `outside`.
 */
vf_status vf_plan_scaling_gather(vf_plan *plan, const vf_grid *grid, const double steps[3],
                                 const double starts[3], vf_sampling sampling);

enum { VF_LONGEST_SPLINE_RADIUS = 28 };

/* How far a voxel reaches into the spline's coefficients, before rounding hides it. */
static inline int vf_spline_radius(vf_type type)
{
    return vf_real_type_for(type) == VF_F64 ? VF_LONGEST_SPLINE_RADIUS : 12;
}

#endif
