/* One nonlinear step of a transform, on the device. */
#ifndef VF_FILTERS_STEP_H
#define VF_FILTERS_STEP_H

#include "filters/transforms/shifts.h"

#include <voxflow/transform.h>

/*
 * Adds the step to the shifts, but for its `affine`: that acts after it, or its inverse before if
 * the step is inverted. `by_region` is as for vf_chain_shifts.
 */
vf_status vf_step_advance(vf_job *job, const vf_transform_step *step, int dims, bool by_region,
                          vf_shifts *shifts);

/* Where the step does its work: the grid of its vectors, or a lattice over its landmarks. */
vf_grid vf_step_grid(const vf_transform_step *step, int dims);

#endif
