/* Checking and running a pipeline. The public calls are in <voxflow/pipeline.h>. */
#ifndef VF_CORE_RUN_H
#define VF_CORE_RUN_H

#include "core/graph/graph.h"

/* Checks the pipeline, and tells whether a CPU device would do all of it. No driver is loaded. */
vf_status vf_pipeline_needs_no_gpu(vf_pipeline *p, const vf_run_options *options, bool *out,
                                   vf_error **err);

#endif
