#include "core/job/targets.h"

#include "core/data/image.h"
#include "core/job/copying.h"
#include "core/registry/registry.h"

void vf_targets_clear(vf_targets *targets)
{
    for (int output = 0; output < targets->count; output++)
        vf_image_unref(targets->images[output]);
}

bool vf_image_fits(const vf_image *image, const vf_shape *shape)
{
    return image->shape.type == shape->type && image->shape.components == shape->components &&
           vf_grid_matches(&image->shape.grid, &shape->grid);
}

static vf_status refuse_shape(vf_job *job, int output)
{
    const vf_filter *filter = job->plan->filter;
    return vf_fail(vf_job_error(job), VF_EUSAGE,
                   "the target lacks the grid, type or components of the output '%s' of '%s'",
                   filter->outputs[output].name, filter->name);
}

static bool is_in_use(const vf_targets *targets, const vf_job *job, const vf_image *image)
{
    bool found = false;
    for (int input = 0; input < job->input_count; input++)
        found |= job->inputs[input].object == image;
    for (int output = 0; output < targets->count; output++)
        found |= targets->images[output] == image;
    return found;
}

vf_status vf_targets_lend(vf_targets *targets, vf_image *const *images, vf_job *job)
{
    const vf_plan *plan = job->plan;
    for (int output = 0; images && images[output]; output++) {
        if (output == vf_port_count(plan->filter->outputs))
            return vf_fail(plan->err, VF_EUSAGE, "'%s' was given more targets than it has outputs",
                           plan->filter->name);
        if (is_in_use(targets, job, images[output]))
            return vf_fail(plan->err, VF_EUSAGE,
                           "a target of '%s' is also an input or another target; let two images "
                           "take turns",
                           plan->filter->name);
        if (plan->has_shape[output] && !vf_image_fits(images[output], &plan->outputs[output]))
            return refuse_shape(job, output);
        targets->writes[output] = vf_buffer_writes(images[output]->voxels);
        targets->images[targets->count++] = vf_image_ref(images[output]);
    }
    for (int output = 0; output < VF_MAX_OUTPUTS; output++) {
        bool lends = output < targets->count && plan->has_shape[output];
        vf_value_set(&job->outputs[output],
                     lends ? (vf_value){ VF_IMAGE, .image = targets->images[output] }
                           : (vf_value){ 0 });
        job->made[output] = NULL;
    }
    return VF_OK;
}

vf_status vf_targets_fill(const vf_targets *targets, vf_job *job)
{
    const vf_filter *filter = job->plan->filter;
    for (int output = 0; output < targets->count; output++) {
        vf_image *target = targets->images[output], *result = vf_value_image(&job->outputs[output]);
        if (!result || !vf_image_fits(target, &result->shape))
            return refuse_shape(job, output);
        if (result != target)
            VF_TRY(vf_job_copy_voxels(job, result, target));
        if (vf_buffer_writes(target->voxels) == targets->writes[output])
            return vf_fail(vf_job_error(job), VF_EUSAGE, "'%s' never wrote its output '%s'",
                           filter->name, filter->outputs[output].name);
        vf_image_forget_voxels(target);
        vf_job_set_output(job, output, target);
    }
    return VF_OK;
}
