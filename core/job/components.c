/* Runs a filter that is written for one component on each in turn. */
#include "core/job/job.h"

#include <voxflow/call.h>

vf_status vf_job_execute_components(vf_job *job)
{
    vf_plan single = *job->plan;
    single.inspect = NULL;
    single.inputs[0].components = single.outputs[0].components = 1;
    VF_FOR_EACH_ITERATION(step, job, job->plan->inputs[0].components) {
        int index = (int)vf_job_iteration(step);
        g_auto(vf_job) part = vf_job_child(step, &single);
        vf_image *component = NULL;
        VF_TRY(vf_job_image(&part, &single.inputs[0], &component));
        VF_TRY(vf_job_copy_component(&part, vf_job_input(job, 0), index, component, 0));
        for (int input = 1; input < job->input_count; input++)
            vf_value_set(&part.inputs[input], job->inputs[input]);
        vf_value_set(&part.inputs[0], (vf_value){ VF_IMAGE, .image = component });
        vf_status status = vf_job_execute(&part);
        job->plan->state = single.state; /* the filter may have replaced it */
        job->plan->release_state = single.release_state;
        VF_TRY(status);
        VF_TRY(
            vf_job_copy_component(&part, vf_job_output(&part, 0), 0, vf_job_output(job, 0), index));
    }
    return VF_OK;
}
