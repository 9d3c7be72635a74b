/* Which way each node runs, so that the work fits the host and the devices. */
#ifndef VF_CORE_MEMORY_PLAN_H
#define VF_CORE_MEMORY_PLAN_H

#include "core/executor/schedule/state.h"
#include "core/job/job.h"

/* Before the run. It refuses at once what no way would fit into the host. */
vf_status vf_run_plan_host_memory(vf_run *run);

/* Once the devices are chosen. It also notes each node's way for the outline. */
vf_status vf_run_plan_device_memory(vf_run *run);

/* Whether the work is so small that any device takes it, and none need be asked. */
bool vf_run_fits_any_device(const vf_run *run);

/* What a device has for the run. Infinite for one that works in the host's memory. */
double vf_run_device_bytes(const vf_run *run, vf_site site);

/* The way for a job, whose inputs may be just their kinds. `is_fed_lazily`: one of them is lazy. */
vf_status vf_run_choose_way(vf_run *run, const vf_node *node, const vf_job *job, bool is_fed_lazily,
                            vf_way *way, vf_error **err);

/* NULL if there is none. */
vf_device *vf_cpu_device(void);

#endif
