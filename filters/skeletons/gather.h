/* What built-in filters have of the gather skeleton beyond <voxflow/gather.h>. */
#ifndef VF_FILTERS_GATHER_H
#define VF_FILTERS_GATHER_H

#include "filters/skeletons/gather_plan.h"

/*
 * The run of a plan from vf_plan_gather, also for a tile. `field` lies on the job's output, and it
 * and `field_to_voxels` are as in vf_gathering.
 */
vf_status vf_run_field_gather(vf_job *job, vf_image *field, const double field_to_voxels[9]);

#endif
