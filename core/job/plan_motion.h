#ifndef VF_CORE_PLAN_MOTION_H
#define VF_CORE_PLAN_MOTION_H

#include <voxflow/filter.h>

/*
 * Says that the filter moves the anatomy, so that the directions in its outputs' metadata follow.
 * The matrix takes points of the output to those of the first input. NULL if no matrix does.
 */
void vf_plan_motion(vf_plan *plan, const vf_affine *new_to_old);

#endif
