#include "core/job/job.h"

#include "core/base/misuse.h"
#include "core/data/directions.h"
#include "core/data/metadata.h"
#include "core/job/label_rules.h"
#include "core/memory/buffer.h"
#include "core/registry/registry.h"
#include "core/tiling/store.h"

#include <string.h>

vf_job vf_job_child(const vf_job *parent, vf_plan *plan)
{
    vf_job child = { .plan = plan,
                     .args = parent->args,
                     .stages = parent->stages,
                     .stage_count = parent->stage_count,
                     .site = parent->site,
                     .compile_ms = parent->compile_ms,
                     .input_count = parent->input_count,
                     .frame = parent->frame,
                     .tiling = parent->tiling,
                     .node = parent->node,
                     .depth = parent->depth,
                     .share_before = parent->share_before,
                     .share_after = parent->share_after,
                     .is_pinned = parent->is_pinned };
    memcpy(child.offset, parent->offset, sizeof child.offset);
    memcpy(child.output_offset, parent->output_offset, sizeof child.output_offset);
    return child;
}

void vf_job_recycle(vf_job *job)
{
    g_clear_pointer(&job->step, vf_job_free);
    if (job->parts)
        job->free_parts(g_steal_pointer(&job->parts));
    g_clear_pointer(&job->calls, g_ptr_array_unref);
    g_clear_pointer(&job->buffers, g_ptr_array_unref);
    g_clear_pointer(&job->images, g_ptr_array_unref);
    job->programs_used = job->copies_used = 0;
    job->overlapping_voxels = 0;
}

void vf_job_restart(vf_job *job)
{
    vf_job_recycle(job);
    g_clear_pointer(&job->programs, g_ptr_array_unref);
    g_clear_pointer(&job->copies, g_array_unref);
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        vf_value_clear(&job->outputs[output]);
    job->is_in_parts = false;
}

void vf_job_clear(vf_job *job)
{
    vf_job_restart(job);
    for (int input = 0; input < VF_MAX_INPUTS; input++)
        vf_value_clear(&job->inputs[input]);
}

void vf_job_free(vf_job *job)
{
    vf_job_clear(job);
    g_free(job);
}

/*
 * Takes the inputs' label sets through the job's filter, or through each of a fused chain, to an
 * output of this shape. It fails if one of them cannot take its input's layers.
 */
static vf_status follow_label_sets(const vf_job *job, const vf_shape *output, vf_label_set **out,
                                   vf_error **err)
{
    vf_label_set *sets[VF_MAX_INPUTS + VF_MAX_STAGES] = { NULL }, **made = sets + VF_MAX_INPUTS;
    for (int input = 0; input < job->input_count; input++) {
        const vf_image *image = vf_value_image(&job->inputs[input]);
        sets[input] = image ? image->label_set : NULL;
    }
    if (!job->stages) {
        *out = vf_plan_label_set(job->plan, job->args, sets, output);
        return vf_plan_check_layers(job->plan, sets, err);
    }
    vf_status status = VF_OK;
    for (int i = 0; status == VF_OK && i < job->stage_count; i++) {
        const vf_stage *stage = &job->stages[i];
        vf_label_set *given[VF_MAX_INPUTS] = { NULL };
        for (int input = 0; input < stage->plan->input_count; input++)
            given[input] = sets[stage->sources[input]];
        status = vf_plan_check_layers(stage->plan, given, err);
        made[i] = vf_plan_label_set(stage->plan, stage->args, given, &stage->plan->outputs[0]);
    }
    *out = vf_label_set_ref(made[job->stage_count - 1]);
    for (int i = 0; i < job->stage_count; i++)
        vf_label_set_unref(made[i]);
    return status;
}

vf_status vf_job_check_layers(const vf_job *job)
{
    VF_AUTO(vf_label_set) unused = NULL;
    return follow_label_sets(job, &(vf_shape){ 0 }, &unused, job->plan->err);
}

vf_plan *vf_job_plan(vf_job *job)
{
    return job->plan;
}

vf_error **vf_job_error(vf_job *job)
{
    return job->plan->err;
}

vf_value vf_job_input_value(vf_job *job, int input)
{
    return input >= 0 && input < VF_MAX_INPUTS ? job->inputs[input] : (vf_value){ 0 };
}

static void *input_of_kind(vf_job *job, int input, vf_kind kind)
{
    vf_value value = vf_job_input_value(job, input);
    return value.kind == kind ? value.object : NULL;
}

vf_image *vf_job_input(vf_job *job, int input)
{
    return input_of_kind(job, input, VF_IMAGE);
}

const vf_table *vf_job_input_table(vf_job *job, int input)
{
    return input_of_kind(job, input, VF_TABLE);
}

vf_mesh *vf_job_input_mesh(vf_job *job, int input)
{
    return input_of_kind(job, input, VF_MESH);
}

static const vf_image *grid_lender(const vf_job *job)
{
    const vf_filter *filter = job->plan->filter;
    for (int input = job->input_count - 1; input > 0 && !job->stages; input--) {
        const vf_image *image = vf_value_image(&job->inputs[input]);
        if (image && (vf_filter_input_port(filter, input)->grid_only ||
                      (input == 1 && filter->flags & VF_ON_SECOND_GRID)))
            return image;
    }
    return NULL;
}

void vf_job_pass_on_meta(const vf_job *job, vf_image *image)
{
    const vf_image *first = vf_value_image(&job->inputs[0]), *lender = grid_lender(job);
    if (first)
        vf_image_inherit_meta(image, first);
    if (job->plan->moves_anatomy)
        vf_image_follow_motion(image, job->plan->moves_affinely ? &job->plan->motion : NULL);
    if (job->plan->filter->flags & VF_GATHERS_FRAMES)
        vf_image_lose_gradient(image);
    if (job->plan->has_space || lender) {
        vf_space space = job->plan->has_space ? job->plan->space : vf_image_space(lender);
        vf_image_set_space(image, &space);
    }
    VF_AUTO(vf_label_set) set = NULL;
    follow_label_sets(job, &image->shape, &set, NULL);
    vf_image_set_label_set(image, set, NULL);
}

static vf_status new_image(vf_job *job, const vf_shape *shape, vf_image **out)
{
    VF_TRY(vf_store_new(shape, job->is_in_parts ? job->tiling : NULL, out, vf_job_error(job)));
    vf_job_pass_on_meta(job, *out);
    return VF_OK;
}

static bool has_output(const vf_job *job, int output)
{
    bool has = output >= 0 && output < vf_port_count(job->plan->filter->outputs);
    if (!has)
        vf_misuse_swap("used an output that it does not declare");
    return has;
}

vf_image *vf_job_output(vf_job *job, int output)
{
    if (!has_output(job, output))
        return NULL;
    vf_value *value = &job->outputs[output];
    if (!value->kind && job->plan->has_shape[output] &&
        new_image(job, &job->plan->outputs[output], &value->image) == VF_OK) {
        value->kind = VF_IMAGE;
        job->made[output] = value->image;
    }
    return vf_value_image(value);
}

void vf_job_set_output_value(vf_job *job, int output, vf_value value)
{
    if (!value.object)
        vf_misuse_swap("gave NULL as an output");
    else if (!vf_kind_name(value.kind))
        vf_misuse_swap("gave an output of no known kind");
    else if (has_output(job, output))
        vf_value_set(&job->outputs[output], value);
}

void vf_job_set_output(vf_job *job, int output, vf_image *image)
{
    vf_job_set_output_value(job, output, (vf_value){ VF_IMAGE, .image = image });
}

void vf_job_set_output_table(vf_job *job, int output, vf_table *table)
{
    vf_job_set_output_value(job, output, (vf_value){ VF_TABLE, .table = table });
}

void vf_job_set_output_mesh(vf_job *job, int output, vf_mesh *mesh)
{
    vf_job_set_output_value(job, output, (vf_value){ VF_MESH, .mesh = mesh });
}

const int64_t *vf_job_offset(const vf_job *job)
{
    return job->offset;
}

const int64_t *vf_job_output_offset(const vf_job *job)
{
    return job->output_offset;
}

int64_t vf_job_frame(const vf_job *job)
{
    return job->frame;
}

bool vf_job_is_first_frame(const vf_job *job)
{
    return job->frame - job->plan->start_frame <= job->plan->first_frame;
}

bool vf_job_is_last_frame(const vf_job *job)
{
    return job->frame - job->plan->start_frame >= job->plan->last_frame;
}

const vf_device_info *vf_job_device_info(const vf_job *job)
{
    return job->site.device ? &job->site.device->info : NULL;
}

bool vf_job_is_gpu(const vf_job *job)
{
    return job->site.gpu_schedule;
}

vf_image *vf_job_own_image(vf_job *job, vf_image *image)
{
    if (!job->images)
        job->images = g_ptr_array_new_with_free_func((GDestroyNotify)vf_image_unref);
    g_ptr_array_add(job->images, image);
    return image;
}

vf_status vf_job_image(vf_job *job, const vf_shape *shape, vf_image **out)
{
    VF_TRY(new_image(job, shape, out));
    vf_job_own_image(job, *out);
    return VF_OK;
}
