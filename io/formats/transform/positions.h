/* Fields that are not displacements in LPS, but say in some way which point each voxel leads to. */
#ifndef VF_IO_TRANSFORM_POSITIONS_H
#define VF_IO_TRANSFORM_POSITIONS_H

#include <voxflow/transform.h>

/* A voxel with the vector v, at the point x of its grid, leads to from_vector(v) + from_place(x).
 */
typedef struct vf_positions {
    vf_image *vectors; /* float32, with two or three components */
    vf_affine from_vector, from_place;
} vf_positions;

/*
 * How far they are, on the whole, from moving the grid rigidly: 0 if they do, 0.76 if they shrink
 * it by a quarter, and at least 1 if they flatten it. NaN if too few are finite to tell.
 */
vf_status vf_positions_distortion(const vf_positions *positions, double *distortion,
                                  vf_error **err);

/* Less than this is as expected of a registration. */
#define VF_USUAL_DISTORTION 0.8

/*
 * A step of that kind, then the affine trend of the positions, which so goes on beyond the grid.
 * Turns the vectors into that step's displacements.
 */
vf_status vf_positions_to_transform(const vf_positions *positions, vf_transform_step_kind kind,
                                    vf_transform **out, vf_error **err);

#endif
