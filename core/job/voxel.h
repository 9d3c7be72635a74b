/* Between voxel.c, whose kernel counts lost values, and voxel_losses.c, which acts on them. */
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

/* Refuses the losses, or adds them to their nodes' records. */
vf_status vf_job_weigh_losses(vf_job *job, const GArray *tallies);

#endif
