#include "core/job/execute.h"

#include "core/base/misuse.h"
#include "core/data/image.h"
#include "core/data/inside_values.h"
#include "core/job/voxel_losses.h"
#include "core/registry/registry.h"

#include <voxflow/call.h>

/* A filter may call another, so restore the caller's record of API misuse afterwards. */
static vf_status call_filter(vf_job *job, vf_status (*function)(vf_job *, const void *))
{
    const char *outer = vf_misuse_swap(NULL);
    vf_status status = function(job, job->args);
    const char *misuse = vf_misuse_swap(outer);
    return misuse ? vf_fail(vf_job_error(job), VF_EUSAGE, "the filter %s", misuse) : status;
}

/* Runs a filter that is written for one component on each in turn. */
static vf_status execute_components(vf_job *job)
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

static vf_status compute_outputs(vf_job *job)
{
    const vf_filter *filter = job->plan->filter;
    VF_TRY(vf_job_check_layers(job));
    if (job->plan->inspect)
        VF_TRY(call_filter(job, job->plan->inspect));
    if (filter->voxel)
        return vf_job_execute_voxels(job);
    if (filter->flags & VF_EACH_COMPONENT && job->plan->inputs[0].components > 1)
        return execute_components(job);

    VF_TRY(call_filter(job, filter->run));
    bool gathers = !filter->outputs || filter->flags & VF_GATHERS_FRAMES;
    return !gathers || vf_job_is_last_frame(job) ? vf_job_finish(job) : VF_OK;
}

void vf_job_note_binary(vf_job *job, const vf_plan *plan)
{
    vf_image *image = vf_value_image(&job->outputs[0]);
    if (image && plan->is_binary)
        vf_image_remember_values(image, (vf_inside_values){ .only = 1 });
}

vf_status vf_job_execute(vf_job *job)
{
    VF_TRY(compute_outputs(job));
    vf_job_note_binary(job, job->plan);
    return VF_OK;
}

/* A filter that drops label sets may have changed a result that another filter had named. */
static void drop_inherited_label_set(vf_job *job, vf_image *image)
{
    bool is_inherited = false;
    for (int input = 0; input < job->input_count; input++) {
        const vf_image *given = vf_value_image(&job->inputs[input]);
        if (given == image)
            return;
        is_inherited |= given && given->label_set;
    }
    if (is_inherited && job->images && g_ptr_array_find(job->images, image, NULL))
        vf_image_set_label_set(image, NULL, NULL);
}

static vf_status check_output(vf_job *job, int output)
{
    const vf_filter *filter = job->plan->filter;
    const char *name = filter->outputs[output].name;
    if (job->outputs[output].kind != vf_plan_output_kind(job->plan, output, job->args))
        return vf_fail(vf_job_error(job), VF_EDATA, "the filter did not give its output '%s'",
                       name);
    vf_image *image = vf_value_image(&job->outputs[output]);
    if (image && image->label_set && !filter->label_set)
        drop_inherited_label_set(job, image);
    if (image && image == job->made[output] && !vf_buffer_is_written(image->voxels))
        return vf_fail(vf_job_error(job), VF_EUSAGE, "the filter never wrote its output '%s'",
                       name);
    return VF_OK;
}

vf_status vf_job_finish(vf_job *job)
{
    const vf_filter *filter = job->plan->filter;
    if (filter->finish && !job->plan->finishes_last)
        VF_TRY(call_filter(job, filter->finish));
    for (int output = 0; output < vf_port_count(filter->outputs); output++)
        VF_TRY(check_output(job, output));
    if (job->plan->annotate)
        job->plan->annotate(job, job->args, vf_value_image(&job->outputs[0]));
    return VF_OK;
}
