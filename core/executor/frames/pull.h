/* The order of work: depth first, and what has no frames before the streams that read it. */
#ifndef VF_CORE_PULL_H
#define VF_CORE_PULL_H

#include "core/executor/schedule/state.h"

/* Computes a node, and first whatever it lacks. */
vf_status vf_run_pull(vf_run *run, vf_node *node, int64_t frame);

#endif
