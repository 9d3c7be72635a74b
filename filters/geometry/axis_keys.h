/* Keys that name axes, or give a number for each. */
#ifndef VF_FILTERS_AXIS_KEYS_H
#define VF_FILTERS_AXIS_KEYS_H

#include "filters/skeletons/common.h"

typedef struct vf_axis_list {
    int count;
    int axis[3];
} vf_axis_list;

/* Reads different axes from text such as "zx", "z,x" or "2,0". */
vf_status vf_plan_axis_list(vf_plan *plan, const char *key, const char *text, vf_axis_list *list);

/*
 * Fills `values` from one number, or one per axis of the first input. One number is not for axes
 * of one voxel. Axes that get no number keep their value.
 */
vf_status vf_plan_per_axis(vf_plan *plan, const char *key, const vf_numbers *numbers,
                           int64_t values[3]);

/* For `check`: fails unless the key is absent or has three numbers. */
vf_status vf_check_point(vf_plan *plan, const char *key, const vf_numbers *point);

#endif
