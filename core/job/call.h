/* One filter runs another. */
#ifndef VF_CORE_CALL_H
#define VF_CORE_CALL_H

#include <voxflow/call.h>

/* As vf_job_call, by descriptor. */
vf_status vf_job_call_once(vf_job *job, const vf_filter *filter, vf_image *const *inputs,
                           const vf_setting *settings, vf_image **out);

#endif
