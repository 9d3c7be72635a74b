#ifndef VF_FILTERS_TRANSFORM_OVERLAP_H
#define VF_FILTERS_TRANSFORM_OVERLAP_H

#include "filters/skeletons/common.h"

#include <voxflow/transform.h>

/*
 * Whether the transform, and then `to_input`, take any voxel of `grid` into an image of `in_size`.
 * Displacements can bridge any distance between the grids, so only they can tell.
 */
vf_status vf_chain_leads_inside(vf_job *job, const vf_transform *transform, const vf_grid *grid,
                                const vf_affine *to_input, const int64_t in_size[3], bool *inside);

#endif
