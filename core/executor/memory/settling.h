/* Where a result waits for its readers: in memory, in a temporary file, or not yet computed. */
#ifndef VF_CORE_SETTLING_H
#define VF_CORE_SETTLING_H

#include "core/executor/schedule/state.h"
#include "core/job/job.h"

/* Each image output is loaded, put aside or left lazy, as its readers need. */
vf_status vf_run_settle_outputs(vf_run *run, const vf_node *node, vf_job *job);

/* If this is a large slide, the run keeps large images out of memory from now on. Accepts NULL. */
void vf_run_limit_for_slide(vf_run *run, vf_image *image);

#endif
