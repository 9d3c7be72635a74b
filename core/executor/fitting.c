#include "core/executor/fitting.h"

#include "core/base/text.h"
#include "core/executor/memory_plan.h"
#include "core/memory/buffer.h"
#include "core/memory/pool.h"
#include "core/tiling/need.h"
#include "core/tiling/recipe.h"
#include "core/tiling/store.h"
#include "core/tiling/window.h"

#include <math.h>

/* A slide is worked on in tiles even where it would fit, since most of it is never looked at. */
static const double slide_bytes = 512 << 20, bytes_for_slides = 1536 << 20;

/* So large a file is not loaded for readers that can all do without. */
static const double bytes_worth_streaming = 256 << 20;

/* A large result that is read again is computed again, unless that takes more filters. */
enum { MOST_REPEATED_STEPS = 3 };

/* A tile calls on the filter before it, so a longer chain could overflow a thread's stack. */
enum { MOST_CHAINED_STEPS = 64 };

static bool goes_on(void *user, double done)
{
    const vf_run *run = user;
    return !run->options.progress ||
           run->options.progress(run->options.user, vf_node_name(run->node),
                                 vf_run_done(run, run->steps_done - 1 + done));
}

static vf_status start_tiling(vf_run *run)
{
    VF_TRY(vf_run_await_devices(run));
    if (!run->tiling) {
        vf_tiling_setup setup = { run->devices,
                                  INFINITY,
                                  run->memory.host_bytes,
                                  run->options.profile,
                                  (int)run->pipeline->order->len,
                                  goes_on,
                                  run };
        g_autoptr(GPtrArray) all = g_ptr_array_new();
        for (vf_device **device = run->devices; device && *device; device++)
            g_ptr_array_add(all, *device);
        FOR_EACH_NODE(node, run->pipeline->order) {
            if (vf_task_of(run, node)->device)
                g_ptr_array_add(all, vf_task_of(run, node)->device);
        }
        for (guint i = 0; i < all->len; i++) {
            vf_device *device = all->pdata[i];
            setup.device_bytes =
                fmin(fmin(setup.device_bytes, (double)device->info.max_buffer_bytes),
                     vf_run_device_bytes(run, vf_site_on(device)));
        }
        run->tiling = vf_tiling_new(&setup);
    }
    vf_tiling_stream_within(run->tiling, run->memory.stream_bytes);
    return VF_OK;
}

static bool is_input_of(const vf_job *job, const vf_image *image)
{
    for (int input = 0; job && input < job->input_count; input++) {
        if (vf_value_image(&job->inputs[input]) == image)
            return true;
    }
    return false;
}

/* Moves the results that wait on devices to the host, but for the inputs of `spared`. */
static vf_status clear_devices(vf_run *run, const vf_job *spared)
{
    FOR_EACH_NODE(node, run->pipeline->order) {
        for (int port = 0; port < VF_MAX_OUTPUTS; port++) {
            vf_image *image = vf_value_image(&node->outputs[port]);
            if (image && !is_input_of(spared, image))
                VF_TRY(vf_buffer_leave_devices(image->voxels, run->err));
        }
    }
    return VF_OK;
}

static vf_status make_room(vf_run *run, const vf_job *job)
{
    double limit = vf_run_device_bytes(run, job->site);
    if (job->site.host_memory || isinf(limit))
        return VF_OK;
    double needed = vf_need_total(vf_job_need(job));
    vf_memory_use use = vf_device_memory_use(job->site.device);
    if ((double)use.in_use + needed > limit)
        VF_TRY(clear_devices(run, job));
    if ((double)use.held + needed > limit)
        vf_pool_trim(job->site.device);
    return VF_OK;
}

static vf_status replace_with_copy(vf_value *value, vf_tiling *tiling, vf_error **err)
{
    VF_AUTO(vf_image) copy = NULL;
    VF_TRY(vf_store_copy(value->image, tiling, &copy, err));
    vf_value_set(value, (vf_value){ VF_IMAGE, .image = copy });
    return VF_OK;
}

/* The copies are the job's, so that their memory is free again after it. */
static vf_status load_inputs(vf_job *job)
{
    for (int input = 0; input < job->input_count; input++) {
        vf_image *image = vf_job_input(job, input);
        const vf_port *port = vf_job_port(job, input);
        bool copes = port->grid_only || (port->by_region && !job->site.device);
        if (image && vf_image_is_lazy(image) && image->lazy->tiling && !copes)
            VF_TRY(replace_with_copy(&job->inputs[input], NULL, vf_job_error(job)));
    }
    return VF_OK;
}

static vf_status move_to_cpu(vf_run *run, vf_node *node, vf_job *job)
{
    vf_device *cpu = vf_cpu_device();
    vf_plan_warn(job->plan, "it needs %s, more than it has on %s, so it runs on %s",
                 vf_bytes_text(vf_need_total(vf_job_need(job))).text, job->site.device->info.name,
                 cpu->info.name);
    vf_task_of(run, node)->device = cpu;
    job->site = (vf_site){ .device = cpu, .host_memory = true };
    return vf_device_open(cpu, vf_job_error(job));
}

static bool is_fed_lazily(vf_job *job)
{
    for (int input = 0; input < job->input_count; input++) {
        vf_image *image = vf_job_input(job, input);
        if (image && vf_image_is_lazy(image) && image->lazy->tiling &&
            !vf_job_port(job, input)->grid_only)
            return true;
    }
    return false;
}

static vf_status execute_as(vf_run *run, vf_node *node, vf_job *job, vf_way way)
{
    if (way == VF_ON_CPU)
        VF_TRY(move_to_cpu(run, node, job));
    if (way == VF_WHOLE || way == VF_ON_CPU) {
        VF_TRY(load_inputs(job));
        VF_TRY(make_room(run, job));
        return vf_job_execute(job);
    }
    VF_TRY(start_tiling(run));
    job->tiling = run->tiling;
    job->node = (int)node->rank;
    job->is_pinned = node->device != NULL;
    if (job->site.device)
        VF_TRY(clear_devices(run, NULL));
    if (way == VF_IN_TILES)
        return vf_job_defer(job);
    job->is_in_parts = job->site.device != NULL;
    return vf_job_execute(job);
}

/* After an allocation has failed: less is asked of that memory from now on. */
static vf_status lower_limit(vf_run *run, const vf_job *job, double failed_bytes)
{
    double *limit = job->site.device && !job->site.host_memory ? &run->memory.device_bytes
                                                               : &run->memory.stream_bytes;
    *limit = fmin(*limit, failed_bytes) / 2;
    VF_TRY(clear_devices(run, NULL));
    vf_pool_trim_all();
    if (run->tiling)
        vf_tiling_shrink(run->tiling, fmin(*limit, vf_tiling_tile_bytes(run->tiling)));
    return VF_OK;
}

static bool can_run_again(const vf_node *node, const vf_job *job, vf_way way)
{
    return job->site.device && way != VF_ON_CPU && !vf_node_is_sink(node) &&
           !vf_node_gathers(node) && !vf_node_remembers(node);
}

static void limit_for_slide(vf_run *run, vf_image *image)
{
    if (image && vf_image_is_lazy(image) && image->shape.grid.dims == 2 &&
        image->lazy->given.chunk[0] && (double)vf_shape_bytes(&image->shape) > slide_bytes)
        run->memory.stream_bytes = fmin(run->memory.stream_bytes, bytes_for_slides);
}

static vf_status execute(vf_run *run, vf_node *node, vf_job *job)
{
    enum { MOST_TRIES = 6 };
    vf_error **err = vf_job_error(job);
    vf_way way = VF_WHOLE;
    if (is_fed_lazily(job)) {
        /* An earlier run may have opened the slide. */
        FOR_EACH_NODE(other, run->pipeline->order) {
            limit_for_slide(run, vf_value_image(&other->outputs[0]));
        }
    }
    VF_TRY(vf_run_choose_way(run, node, job, is_fed_lazily(job), &way, err));
    for (int tries = 1;; tries++) {
        vf_status status = execute_as(run, node, job, way);
        if (status != VF_ENOMEM || tries == MOST_TRIES || !can_run_again(node, job, way))
            return status;
        vf_job_restart(job);
        VF_TRY(lower_limit(run, job, vf_need_total(vf_job_need(job))));
        vf_way failed = way;
        if (vf_run_choose_way(run, node, job, is_fed_lazily(job), &way, NULL) != VF_OK ||
            (way == VF_WHOLE && failed == VF_WHOLE))
            return status;
        if (err)
            g_clear_pointer(err, vf_error_free);
    }
}

/* A chain whose halos add up to more than a tile holds would compute little but halo. */
static bool reaches_too_far(vf_image *image)
{
    const vf_lazy *lazy = image->lazy;
    double voxels = 1;
    for (int axis = 0; axis < 3; axis++)
        voxels *= (double)MIN(4 * lazy->reach[axis] + 1, image->shape.grid.size[axis]);
    return lazy->steps >= MOST_CHAINED_STEPS ||
           voxels * lazy->bytes_per_voxel > vf_tiling_tile_bytes(lazy->tiling);
}

static vf_status settle_tiles(vf_run *run, const vf_task *task, vf_value *value)
{
    vf_image *image = value->image;
    bool is_large = vf_is_large((double)vf_shape_bytes(&image->shape), run->memory.stream_bytes);
    bool is_kept_whole = is_large ? task->is_reread && image->lazy->steps > MOST_REPEATED_STEPS
                                  : task->is_reread || task->kept;
    if (is_kept_whole || (task->is_read && reaches_too_far(image)))
        return replace_with_copy(value, run->tiling, run->err);
    return VF_OK;
}

static vf_status stay_lazy(vf_run *run, vf_value *value)
{
    VF_TRY(start_tiling(run));
    VF_AUTO(vf_image) planned = NULL;
    VF_TRY(vf_image_under_plan(value->image, run->tiling, &planned, run->err));
    vf_value_set(value, (vf_value){ VF_IMAGE, .image = planned });
    return VF_OK;
}

/* Loading here puts a file's time and its errors under the node that reads it. */
static vf_status settle_lazy(vf_run *run, const vf_task *task, vf_value *value)
{
    vf_image *image = value->image;
    const vf_lazy_voxels *voxels = &image->lazy->given;
    double bytes = (double)vf_shape_bytes(&image->shape);
    limit_for_slide(run, image);
    if (vf_is_large(bytes, run->memory.stream_bytes) ||
        (bytes > bytes_worth_streaming && !task->is_read_whole && !voxels->in_order))
        return stay_lazy(run, value);
    if (!task->is_read)
        return VF_OK;

    vf_status status = vf_buffer_load(image->voxels, run->err);
    if (status != VF_ENOMEM)
        return status;
    if (run->err)
        g_clear_pointer(run->err, vf_error_free);
    run->memory.stream_bytes = fmin(run->memory.stream_bytes, bytes / 2);
    return stay_lazy(run, value);
}

static vf_status settle_whole(vf_run *run, const vf_task *task, vf_value *value)
{
    double bytes = (double)vf_shape_bytes(&value->image->shape), limit = run->memory.host_bytes;
    if (bytes > limit && vf_buffer_is_deferred(value->image->voxels))
        return vf_fail(run->err, VF_ENOMEM,
                       "this format is read whole, which needs %s of memory, but the limit is %s",
                       vf_bytes_text(bytes).text, vf_bytes_text(limit).text);
    VF_TRY(vf_buffer_load(value->image->voxels, run->err));
    if (!isfinite(run->memory.stream_bytes) || bytes <= limit / 4 || task->kept)
        return VF_OK;
    /* It would crowd out the tiles of the nodes that follow. */
    VF_TRY(start_tiling(run));
    return replace_with_copy(value, run->tiling, run->err);
}

static vf_status settle(vf_run *run, const vf_node *node, vf_value *value)
{
    const vf_task *task = vf_task_of(run, node);
    vf_image *image = vf_value_image(value);
    if (!image)
        return VF_OK;
    if (vf_image_is_computed(image) && !node->given.kind)
        return settle_tiles(run, task, value);
    if (vf_image_is_lazy(image))
        return image->lazy->tiling ? VF_OK : settle_lazy(run, task, value);
    return task->is_read && !node->given.kind ? settle_whole(run, task, value) : VF_OK;
}

vf_status vf_run_settle_outputs(vf_run *run, const vf_node *node, vf_job *job)
{
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        VF_TRY(settle(run, node, &job->outputs[output]));
    return VF_OK;
}

vf_status vf_run_execute_fitted(vf_run *run, vf_node *node, vf_job *job)
{
    run->node = node;
    VF_TRY(execute(run, node, job));
    bool is_unfinished = vf_node_gathers(node) && !vf_job_is_last_frame(job);
    return is_unfinished ? VF_OK : vf_run_settle_outputs(run, node, job);
}

double vf_run_collect_tiles(vf_run *run)
{
    double ms = 0;
    if (!run->tiling)
        return ms;
    FOR_EACH_NODE(node, run->pipeline->order) {
        vf_tile_cost tiles = vf_tiling_collect(run->tiling, (int)node->rank);
        vf_cost *cost = &node->cost;
        cost->tiles += tiles.tiles;
        cost->tile_devices |= tiles.devices;
        cost->ms += tiles.ms;
        cost->compile_ms += tiles.compile_ms;
        cost->uploaded += tiles.uploaded;
        cost->downloaded += tiles.downloaded;
        ms += tiles.ms + tiles.compile_ms;
        g_autoptr(GPtrArray) warnings = tiles.warnings;
        for (guint i = 0; warnings && i < warnings->len; i++)
            vf_warn(&node->plan.warnings, "%s", (const char *)warnings->pdata[i]);
    }
    return ms;
}
