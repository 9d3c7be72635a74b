/* The last stage of `register`: a smooth displacement field that does not fold. */
#ifndef VF_FILTERS_DEFORMABLE_H
#define VF_FILTERS_DEFORMABLE_H

#include "filters/registration/problem.h"

#include <voxflow/filter.h>

/* About the most memory that the stage takes, its result included. */
double vf_deformable_bytes(const vf_grid *fixed);

/*
 * Gives a field on the fixed grid and then the problem's affine step, which the caller owns, and
 * the least Jacobian of the two together.
 */
vf_status vf_register_deformable(vf_job *job, const vf_registration_problem *problem,
                                 vf_transform **out, double *least_jacobian);

#endif
