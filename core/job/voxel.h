/* One kernel for a chain of per-voxel filters, which also counts the values that they lose. */
#ifndef VF_CORE_VOXEL_H
#define VF_CORE_VOXEL_H

#include "core/job/job.h"
#include "core/job/voxel_extras.h"

typedef struct vf_tally {
    vf_loss loss;
    vf_stage stage;
    uint64_t count;
} vf_tally;

/* Runs the job's kernel, and appends a vf_tally for each loss that its filters count. */
vf_status vf_job_map_voxels(vf_job *job, GArray *tallies);

bool vf_stages_fit_one_kernel(const vf_stage *stages, int count);

#endif
