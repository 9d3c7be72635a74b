/* Finds the nodes that the targets need, and those that can be fused into one kernel. */
#ifndef VF_CORE_SCHEDULE_H
#define VF_CORE_SCHEDULE_H

#include "core/executor/schedule/state.h"

void vf_run_schedule(vf_run *run, const GPtrArray *targets);

/* Whether it reads a stream but has no frames itself, which is so if it needs only the grid. */
bool vf_node_takes_grid_of_stream(const vf_node *node);

#endif
