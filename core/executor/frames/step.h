/* One step: a node, or a fused chain, becomes a job, and its cost is noted. */
#ifndef VF_CORE_STEP_H
#define VF_CORE_STEP_H

#include "core/executor/schedule/state.h"

/* Runs a node, with those fused into it. Their inputs must exist. */
vf_status vf_run_step(vf_run *run, vf_node *node, int64_t frame);

/* Ends a node that has had its last frame, apart from the job of that frame. */
vf_status vf_run_finish_node(vf_run *run, vf_node *node);

#endif
