/* Copies between images, on the job's device. */
#ifndef VF_CORE_COPYING_H
#define VF_CORE_COPYING_H

#include <voxflow/kernel.h>

/* The two have one size, type and count of components. */
vf_status vf_job_copy_voxels(vf_job *job, vf_image *from, vf_image *to);

#endif
