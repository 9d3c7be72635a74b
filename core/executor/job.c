#include "core/executor/job.h"

#include "core/base/text.h"
#include "core/executor/launch.h"
#include "core/memory/buffer.h"
#include "core/registry/args.h"
#include "core/registry/registry.h"
#include "core/tiling/need.h"
#include "core/tiling/recipe.h"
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
                     .is_pinned = parent->is_pinned };
    memcpy(child.offset, parent->offset, sizeof child.offset);
    memcpy(child.output_offset, parent->output_offset, sizeof child.output_offset);
    return child;
}

void vf_job_restart(vf_job *job)
{
    g_clear_pointer(&job->parts, vf_parts_free);
    g_clear_pointer(&job->programs, g_ptr_array_unref);
    g_clear_pointer(&job->buffers, g_ptr_array_unref);
    g_clear_pointer(&job->images, g_ptr_array_unref);
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        vf_value_clear(&job->outputs[output]);
    job->is_in_parts = false;
    job->overlapping_voxels = 0;
}

void vf_job_clear(vf_job *job)
{
    vf_job_restart(job);
    for (int input = 0; input < VF_MAX_INPUTS; input++)
        vf_value_clear(&job->inputs[input]);
}

vf_status vf_job_execute(vf_job *job)
{
    const vf_filter *filter = job->plan->filter;
    if (filter->voxel)
        return vf_job_execute_voxels(job);
    if (filter->flags & VF_EACH_COMPONENT && job->plan->inputs[0].components > 1)
        return vf_job_execute_components(job);

    VF_TRY(filter->run(job, job->args));
    bool gathers = !filter->outputs || filter->flags & VF_GATHERS_FRAMES;
    return !gathers || vf_job_is_last_frame(job) ? vf_job_finish(job) : VF_OK;
}

vf_status vf_job_finish(vf_job *job)
{
    const vf_filter *filter = job->plan->filter;
    if (filter->finish)
        VF_TRY(filter->finish(job, job->args));
    for (int output = 0; output < vf_port_count(filter->outputs); output++) {
        if (job->outputs[output].kind != vf_filter_output_kind(filter, output, job->args))
            return vf_fail(vf_job_error(job), VF_EDATA, "the filter did not give its output '%s'",
                           filter->outputs[output].name);
    }
    return VF_OK;
}

vf_plan *vf_job_plan(vf_job *job)
{
    return job->plan;
}

vf_error **vf_job_error(vf_job *job)
{
    return job->plan->err;
}

vf_image *vf_job_input(vf_job *job, int input)
{
    return vf_value_image(&job->inputs[input]);
}

const vf_table *vf_job_input_table(vf_job *job, int input)
{
    return job->inputs[input].kind == VF_TABLE ? job->inputs[input].table : NULL;
}

vf_mesh *vf_job_input_mesh(vf_job *job, int input)
{
    return job->inputs[input].kind == VF_MESH ? job->inputs[input].mesh : NULL;
}

static vf_status new_image(vf_job *job, const vf_shape *shape, vf_image **out)
{
    VF_TRY(vf_store_new(shape, job->is_in_parts ? job->tiling : NULL, out, vf_job_error(job)));
    if (vf_job_input(job, 0))
        vf_image_inherit_meta(*out, vf_job_input(job, 0));
    return VF_OK;
}

vf_image *vf_job_output(vf_job *job, int output)
{
    vf_value *value = &job->outputs[output];
    if (!value->kind && job->plan->has_shape[output] &&
        new_image(job, &job->plan->outputs[output], &value->image) == VF_OK)
        value->kind = VF_IMAGE;
    return vf_value_image(value);
}

void vf_job_set_output(vf_job *job, int output, vf_image *image)
{
    vf_value_set(&job->outputs[output], (vf_value){ VF_IMAGE, .image = image });
}

void vf_job_set_output_table(vf_job *job, int output, vf_table *table)
{
    vf_value_set(&job->outputs[output], (vf_value){ VF_TABLE, .table = table });
}

void vf_job_set_output_mesh(vf_job *job, int output, vf_mesh *mesh)
{
    vf_value_set(&job->outputs[output], (vf_value){ VF_MESH, .mesh = mesh });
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

static vf_buffer *own_buffer(vf_job *job, vf_buffer *buffer)
{
    if (!job->buffers)
        job->buffers = g_ptr_array_new_with_free_func((GDestroyNotify)vf_buffer_free);
    g_ptr_array_add(job->buffers, buffer);
    return buffer;
}

static vf_image *own_image(vf_job *job, vf_image *image)
{
    if (!job->images)
        job->images = g_ptr_array_new_with_free_func((GDestroyNotify)vf_image_unref);
    g_ptr_array_add(job->images, image);
    return image;
}

vf_buffer *vf_job_scratch(vf_job *job, size_t bytes)
{
    return own_buffer(job, vf_buffer_new(bytes));
}

vf_buffer *vf_job_zeros(vf_job *job, size_t bytes)
{
    return own_buffer(job, vf_buffer_new_zeros(bytes));
}

static vf_status load_copy(void *bytes, void *into, vf_error **err G_GNUC_UNUSED)
{
    if (g_bytes_get_size(bytes))
        memcpy(into, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return VF_OK;
}

vf_buffer *vf_job_copy(vf_job *job, const void *data, size_t bytes)
{
    return own_buffer(job, vf_buffer_new_deferred(bytes, load_copy, (vf_release_fn *)g_bytes_unref,
                                                  g_bytes_new(data, bytes)));
}

vf_status vf_job_image(vf_job *job, const vf_shape *shape, vf_image **out)
{
    VF_TRY(new_image(job, shape, out));
    own_image(job, *out);
    return VF_OK;
}

void vf_job_discard(vf_job *job, vf_buffer *buffer)
{
    if (job->buffers)
        g_ptr_array_remove(job->buffers, buffer);
}

void vf_job_discard_image(vf_job *job, vf_image *image)
{
    if (job->images)
        g_ptr_array_remove(job->images, image);
}

vf_status vf_job_read(vf_job *job, vf_buffer *buffer, const void **data)
{
    return vf_buffer_on_host(buffer, VF_ARG_IN, (void **)data, vf_job_error(job));
}

vf_status vf_job_write(vf_job *job, vf_buffer *buffer, void **data)
{
    return vf_buffer_on_host(buffer, VF_ARG_INOUT, data, vf_job_error(job));
}

static void clear_plan(vf_plan *plan)
{
    vf_plan_set_state(plan, NULL, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_plan, clear_plan)

static bool takes_images(const vf_filter *filter, vf_image *const *inputs)
{
    int count = 0;
    for (; inputs[count]; count++) {
        const vf_port *port = vf_filter_input_port(filter, count);
        if (!port || !(port->kind & VF_IMAGE))
            return false;
    }
    return count >= vf_port_count(filter->inputs) || filter->inputs[count].optional;
}

vf_status vf_job_call(vf_job *job, const char *filter, vf_image *const *inputs,
                      const vf_setting *settings, vf_image **out)
{
    vf_error **err = vf_job_error(job);
    g_auto(vf_plan) plan = { .err = err, .warnings = job->plan->warnings };
    VF_TRY(vf_filter_find(filter, &plan.filter, err));
    if (!takes_images(plan.filter, inputs))
        return vf_fail(err, VF_EUSAGE, "the images given to '%s' do not match its inputs", filter);
    VF_AUTO(vf_args) args = vf_args_new(plan.filter);
    for (const vf_setting *s = settings; s && s->key; s++)
        VF_TRY(vf_args_set(args, s->key, s->text ? s->text : vf_number_text(s->number).text, NULL,
                           err));
    VF_TRY(vf_args_complete(args, err));

    g_auto(vf_job) child = vf_job_child(job, &plan);
    for (; inputs[plan.input_count]; plan.input_count++) {
        vf_image *image = inputs[plan.input_count];
        plan.input_kinds[plan.input_count] = VF_IMAGE;
        plan.inputs[plan.input_count] = *vf_image_shape(image);
        vf_value_set(&child.inputs[plan.input_count], (vf_value){ VF_IMAGE, .image = image });
    }
    child.args = vf_args_values(args);
    child.input_count = plan.input_count;
    child.frame = 0;
    memset(child.offset, 0, sizeof child.offset);
    memset(child.output_offset, 0, sizeof child.output_offset);
    VF_TRY(vf_plan_check(&plan, child.args));
    VF_TRY(vf_plan_make(&plan, child.args));
    child.is_in_parts = job->is_in_parts && vf_plan_works_in_parts(&plan);
    VF_TRY(job->is_in_parts && vf_plan_is_tileable(&plan) ? vf_job_defer(&child)
                                                          : vf_job_execute(&child));
    if (!vf_value_image(&child.outputs[0]))
        return vf_fail(err, VF_EUSAGE, "'%s' gives no image", filter);
    *out = own_image(job, vf_image_ref(child.outputs[0].image));
    return VF_OK;
}
