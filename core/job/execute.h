/* Running a job's filter. */
#ifndef VF_CORE_JOB_EXECUTE_H
#define VF_CORE_JOB_EXECUTE_H

#include "core/job/job.h"

/* Runs the filter. Afterwards every output is set, unless frames remain to be gathered. */
vf_status vf_job_execute(vf_job *job);

/* Lets the first output remember what `plan` says of its values. */
void vf_job_note_binary(vf_job *job, const vf_plan *plan);

/* The end of vf_job_execute, which is called apart if a stream's last frame was not known. */
vf_status vf_job_finish(vf_job *job);

#endif
