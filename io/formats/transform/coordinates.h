/* Other programs' coordinates, and the way from them to LPS millimetres. */
#ifndef VF_IO_TRANSFORM_COORDINATES_H
#define VF_IO_TRANSFORM_COORDINATES_H

#include "core/private/transform_file.h"

#define VF_RAS_TO_LPS ((vf_affine){ { { -1, 0, 0, 0 }, { 0, -1, 0, 0 }, { 0, 0, 1, 0 } } })

/* The same map between RAS points if it was one between LPS points, and the other way round. */
vf_affine vf_affine_swap_ras_and_lps(const vf_affine *affine);

/* From LPS to FSL's "scaled voxels" of that image, whose grid must be known. */
vf_affine vf_fsl_from_world(vf_registered image);

bool vf_convention_is_fsl(vf_convention convention);

/* `before` or NULL, the steps, then `after`. The result has the transform's grids. */
vf_status vf_transform_between(const vf_affine *before, const vf_transform *transform,
                               const vf_affine *after, vf_transform **out, vf_error **err);

/* Replaces *transform with one that knows this image, unless it has a grid for that side. */
vf_status vf_transform_learn(vf_transform **transform, vf_side side, vf_registered image,
                             vf_error **err);

vf_registered vf_transform_side(const vf_transform *transform, vf_side side);

#endif
