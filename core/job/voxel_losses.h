/* What becomes of the values that a chain of per-voxel filters has lost: a count, or a refusal. */
#ifndef VF_CORE_JOB_VOXEL_LOSSES_H
#define VF_CORE_JOB_VOXEL_LOSSES_H

#include "core/job/job.h"

/* Runs the job's kernel, and refuses its losses or adds them to their nodes' records. */
vf_status vf_job_execute_voxels(vf_job *job);

#endif
