/* What built-in filters have of the reduction skeleton beyond <voxflow/reduction.h>. */
#ifndef VF_FILTERS_REDUCTION_H
#define VF_FILTERS_REDUCTION_H

#include "filters/skeletons/common.h"

#include <voxflow/reduction.h>

/* A vf_lanes_program with helpers.cl and IN, and a range in which a work-item takes many spans. */
vf_program *vf_reduction_program(vf_job *job, vf_type in);
vf_range vf_reduction_range(vf_job *job, const vf_program *program, int64_t count);

/* As vf_value_range, but with no finite value both are 0. */
vf_status vf_value_range_or_zero(vf_job *job, vf_image *image, double *least, double *greatest);

/* The value that ORDER_KEY made this key from. */
double vf_value_of_order_key(vf_type type, uint64_t key);

#endif
