/* Runs a local filter on slabs, each with its halo, when the whole does not fit the budget. */
#include "core/base/text.h"
#include "core/executor/job.h"
#include "core/registry/registry.h"

#include <string.h>

static double bytes_needed(vf_job *job)
{
    const vf_plan *plan = job->plan;
    const vf_shape *first = &plan->inputs[0];
    double bytes =
        plan->scratch_per_value * (double)vf_grid_voxels(&first->grid) * first->components;
    for (int input = 0; input < job->input_count; input++) {
        if (vf_job_input(job, input))
            bytes += (double)vf_shape_bytes(vf_image_shape(vf_job_input(job, input)));
    }
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        bytes += plan->has_shape[output] ? (double)vf_shape_bytes(&plan->outputs[output]) : 0;
    return bytes;
}

/* Slices `start` to `end`, the end excluded, along the slowest axis that has several. */
struct slab {
    int axis;
    int64_t start, end;
};

static vf_shape cut(const vf_shape *whole, struct slab slab)
{
    vf_shape part = *whole;
    double index[3] = { 0 };
    index[slab.axis] = (double)slab.start;
    vf_affine to_world = vf_grid_index_to_world(&whole->grid);
    vf_affine_apply(&to_world, index, part.grid.origin);
    part.grid.size[slab.axis] = slab.end - slab.start;
    return part;
}

static size_t slice_bytes(const vf_image *image, int axis)
{
    return vf_shape_bytes(vf_image_shape(image)) / vf_image_shape(image)->grid.size[axis];
}

static vf_status view_slab(vf_image *whole, struct slab slab, vf_value *view, vf_error **err)
{
    const void *voxels = NULL;
    VF_TRY(vf_image_read(whole, &voxels, err));
    vf_shape shape = cut(vf_image_shape(whole), slab);
    VF_TRY(vf_image_wrap(&shape, (const char *)voxels + slab.start * slice_bytes(whole, slab.axis),
                         NULL, NULL, &view->image, err));
    view->kind = VF_IMAGE;
    return VF_OK;
}

static vf_status paste_slab(vf_image *part, int64_t skipped, vf_image *whole, struct slab slab,
                            vf_error **err)
{
    const void *from = NULL;
    void *to = NULL;
    VF_TRY(vf_image_read(part, &from, err));
    VF_TRY(vf_image_write(whole, &to, err));
    size_t slice = slice_bytes(whole, slab.axis);
    memcpy((char *)to + slab.start * slice, (const char *)from + skipped * slice,
           (slab.end - slab.start) * slice);
    return VF_OK;
}

static vf_status execute_slab(vf_job *job, struct slab slab)
{
    vf_plan plan = *job->plan;
    int64_t halo = plan.halo[slab.axis], size = plan.inputs[0].grid.size[slab.axis];
    struct slab padded = { slab.axis, MAX(slab.start - halo, 0), MIN(slab.end + halo, size) };
    int outputs = vf_port_count(plan.filter->outputs);
    for (int input = 0; input < plan.input_count; input++) {
        if (plan.input_kinds[input] == VF_IMAGE &&
            !vf_filter_input_port(plan.filter, input)->any_grid)
            plan.inputs[input] = cut(&plan.inputs[input], padded);
    }
    for (int output = 0; output < outputs; output++)
        plan.outputs[output] = cut(&plan.outputs[output], padded);

    g_auto(vf_job) part = vf_job_child(job, &plan);
    part.offset[slab.axis] += padded.start;
    for (int input = 0; input < job->input_count; input++) {
        bool is_cut = job->stages || !vf_filter_input_port(plan.filter, input)->any_grid;
        if (vf_job_input(job, input) && is_cut)
            VF_TRY(view_slab(vf_job_input(job, input), padded, &part.inputs[input], plan.err));
        else
            vf_value_set(&part.inputs[input], job->inputs[input]);
    }
    VF_TRY(vf_job_execute(&part));
    for (int output = 0; output < outputs; output++)
        VF_TRY(paste_slab(vf_job_output(&part, output), slab.start - padded.start,
                          vf_job_output(job, output), slab, plan.err));
    return VF_OK;
}

vf_status vf_job_execute_within(vf_job *job, uint64_t budget)
{
    double needed = budget && job->site.device ? bytes_needed(job) : 0;
    if (needed <= (double)budget)
        return vf_job_execute(job);

    const vf_plan *plan = job->plan;
    const int64_t *size = plan->inputs[0].grid.size;
    int axis = size[2] > 1 ? 2 : size[1] > 1 ? 1 : 0;
    double per_slice = needed / (double)size[axis];
    int64_t thickness = (int64_t)((double)budget / per_slice) - 2 * plan->halo[axis];
    if (!plan->is_local || thickness < 1) {
        double least =
            plan->is_local ? MIN(per_slice * (double)(2 * plan->halo[axis] + 1), needed) : needed;
        return vf_fail(plan->err, VF_ENOMEM, "it needs %s of device memory, but the limit is %s",
                       vf_bytes_text(least).text, vf_bytes_text((double)budget).text);
    }
    for (int64_t start = 0; start < size[axis]; start += thickness)
        VF_TRY(execute_slab(job, (struct slab){ axis, start, MIN(start + thickness, size[axis]) }));
    return VF_OK;
}
