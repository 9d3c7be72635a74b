/* The iterations of a filter, each of which is a job of its own. */
#include "core/job/job.h"

#include <voxflow/call.h>

static vf_job *new_step(const vf_job *job)
{
    vf_job *step = g_new(vf_job, 1);
    *step = vf_job_child(job, job->plan);
    step->is_repeated = true;
    step->is_in_parts = job->is_in_parts;
    for (int input = 0; input < job->input_count; input++)
        vf_value_set(&step->inputs[input], job->inputs[input]);
    return step;
}

vf_status vf_job_next_iteration(vf_job *job, int64_t count, vf_job **step)
{
    int64_t next = *step ? (*step)->iteration + 1 : 0;
    if (!*step || next >= count)
        g_clear_pointer(&job->step, vf_job_free);
    *step = NULL;
    if (next >= count)
        return VF_OK;
    if (next == 0) {
        job->step = new_step(job);
    } else {
        vf_job_recycle(job->step);
        VF_TRY(vf_job_progress(job, (double)next / (double)count));
    }
    double each = (1 - job->share_before - job->share_after) / (double)count;
    job->step->share_before = job->share_before + each * (double)next;
    job->step->share_after = job->share_after + each * (double)(count - 1 - next);
    job->step->iteration = next;
    *step = job->step;
    return VF_OK;
}

int64_t vf_job_iteration(const vf_job *step)
{
    return step->iteration;
}
