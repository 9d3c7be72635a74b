/* Which values of an expression its types may lose. Both follow the expression's own code. */
#ifndef VF_FILTERS_MATH_LOSSES_H
#define VF_FILTERS_MATH_LOSSES_H

#include "filters/intensity/expression.h"

/* For an expression that is computed in float32 only because the device lacks float64. */
void vf_refuse_what_needs_fp64(vf_voxel *voxel, const vf_expression *expression, vf_type out);

/* Counts nothing where the bounds of the result rule a loss out. */
void vf_count_expression_losses(vf_voxel *voxel, const vf_expression *expression, vf_type real,
                                vf_type out);

#endif
