#include "core/job/need.h"

#include "core/registry/registry.h"

#include <math.h>

static void add_image(vf_need *need, double *sum, const vf_shape *shape)
{
    double bytes = (double)vf_shape_bytes(shape);
    *sum += bytes;
    need->largest = fmax(need->largest, bytes);
}

static const vf_shape *first_shape(const vf_plan *plan)
{
    return plan->has_own_regions ? &plan->inputs[0] : vf_plan_input(plan, 0);
}

static vf_need need_beside_inputs(const vf_plan *plan)
{
    vf_need need = { 0 };
    const vf_shape *first = first_shape(plan);
    if (first)
        need.scratch =
            plan->scratch_per_value * (double)vf_grid_voxels(&first->grid) * first->components;
    for (int output = 0; output < VF_MAX_OUTPUTS; output++) {
        if (plan->has_shape[output])
            add_image(&need, &need.outputs, &plan->outputs[output]);
    }
    return need;
}

static bool reads_voxels(const vf_plan *plan, int input)
{
    return vf_plan_input(plan, input) && !vf_filter_input_port(plan->filter, input)->grid_only;
}

vf_need vf_plan_need(const vf_plan *plan)
{
    vf_need need = need_beside_inputs(plan);
    for (int input = 0; input < plan->input_count; input++) {
        if (reads_voxels(plan, input))
            add_image(&need, &need.inputs, &plan->inputs[input]);
    }
    return need;
}

vf_need vf_job_need(const vf_job *job)
{
    if (!job->stages)
        return vf_plan_need(job->plan);
    vf_need need = need_beside_inputs(job->plan);
    for (int input = 0; input < job->input_count; input++)
        add_image(&need, &need.inputs, vf_image_shape(job->inputs[input].image));
    return need;
}

const vf_port *vf_job_port(const vf_job *job, int input)
{
    static const vf_port plain = { "in", VF_IMAGE };
    return job->stages ? &plain : vf_filter_input_port(job->plan->filter, input);
}

bool vf_plan_is_tileable(const vf_plan *plan)
{
    const vf_filter *filter = plan->filter;
    if (!plan->is_local || !filter->outputs || !first_shape(plan) ||
        filter->flags & (VF_GATHERS_FRAMES | VF_REMEMBERS_FRAMES | VF_EMITS_FRAMES))
        return false;
    for (int output = 0; output < vf_port_count(filter->outputs); output++) {
        if (!plan->has_shape[output])
            return false;
    }
    return true;
}

bool vf_plan_works_in_parts(const vf_plan *plan)
{
    /* The engine takes components apart only in whole images and tiles. */
    if (plan->filter->flags & VF_EACH_COMPONENT && plan->inputs[0].components > 1)
        return false;
    bool any = false;
    for (int input = 0; input < plan->input_count; input++) {
        if (reads_voxels(plan, input) && !vf_filter_input_port(plan->filter, input)->by_region)
            return false;
        any |= reads_voxels(plan, input);
    }
    return any;
}
