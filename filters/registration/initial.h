/* Sets a registration out from a transform that the user gives. */
#ifndef VF_FILTERS_REGISTRATION_INITIAL_H
#define VF_FILTERS_REGISTRATION_INITIAL_H

#include "filters/registration/problem.h"

#include <voxflow/filter.h>

/*
 * A matrix becomes the problem's `affine`. Any other transform moves the problem's moving image
 * onto the fixed grid, and is then given in *applied, which the caller owns.
 */
vf_status vf_start_from_initial(vf_job *job, int input, const vf_image *moving,
                                vf_registration_problem *problem, vf_transform **applied);

/* Replaces a transform that was found after `applied`, and its least Jacobian, with the whole. */
vf_status vf_include_initial(vf_job *job, const vf_transform *applied, vf_image *fixed,
                             vf_transform **transform, double *least_jacobian);

#endif
