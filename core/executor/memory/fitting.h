/* Runs a node's job the way that the memory plan chooses, and settles what it leaves. */
#ifndef VF_CORE_FITTING_H
#define VF_CORE_FITTING_H

#include "core/executor/schedule/state.h"
#include "core/job/job.h"

vf_status vf_run_execute_fitted(vf_run *run, vf_node *node, vf_job *job);

#endif
