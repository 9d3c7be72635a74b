#ifndef VF_CORE_THIN_PLATE_H
#define VF_CORE_THIN_PLATE_H

#include <voxflow/transform.h>

/* Finds the affine part and three weights a landmark, with which each source meets its target. */
vf_status vf_thin_plate_solve(const vf_transform_step *step, int dims, vf_affine *affine,
                              double *weights, vf_error **err);

#endif
