#ifndef VF_FILTERS_DEFORMABLE_DELIVERY_H
#define VF_FILTERS_DEFORMABLE_DELIVERY_H

#include "filters/registration/deformable/field.h"

/*
 * Gives the field as an image of the job on `grid`, in LPS mm and without a fold. `to_world` places
 * the voxels of its level.
 */
vf_status vf_deliver_field(vf_job *job, vf_node_field *field, const vf_affine *to_world,
                           const vf_grid *grid, int dims, vf_image **out, double *least_jacobian);

#endif
