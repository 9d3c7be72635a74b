/* How a built-in filter tells `auto` that even a small image of it is worth a GPU. */
#ifndef VF_CORE_EFFORT_H
#define VF_CORE_EFFORT_H

#include <voxflow/filter.h>

/* A voxel takes a CPU about this many times as long as in a simple filter, such as a small blur. */
void vf_plan_effort(vf_plan *plan, double times);

#endif
