/* Follows a transform's chain of steps on the device. */
#ifndef VF_FILTERS_CHAIN_H
#define VF_FILTERS_CHAIN_H

#include "filters/transforms/shifts.h"

#include <voxflow/transform.h>

/*
 * Where the transform takes a box of the fixed `grid`, in LPS mm. With `by_region` it reads only
 * the parts of large fields that the box needs, and waits to learn which those are.
 */
vf_status vf_chain_shifts(vf_job *job, const vf_transform *transform, const vf_grid *grid,
                          const vf_region *box, bool by_region, vf_shifts *out);

/* The chain without what its nonlinear steps add. It leads to the `map` of its shifts. */
vf_affine vf_chain_affine_part(const vf_transform *transform);

/* The device memory that its vectors and the shifts of `grid` take. */
double vf_chain_bytes(const vf_transform *transform, const vf_grid *grid);

/* Refuses a chain unless each `inverted` step is free of folds, and can be solved everywhere. */
vf_status vf_chain_check_inverses(vf_job *job, const vf_transform *transform);

#endif
