#include "core/executor/memory/fitting.h"

#include "core/base/text.h"
#include "core/executor/memory/memory_plan.h"
#include "core/executor/memory/settling.h"
#include "core/executor/memory/tiles.h"
#include "core/job/execute.h"
#include "core/job/need.h"
#include "core/job/recipe.h"
#include "core/memory/buffer.h"
#include "core/memory/pool.h"
#include "core/tiling/store.h"

#include <math.h>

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

/* The copies are the job's, so that their memory is free again after it. */
static vf_status load_inputs(vf_job *job)
{
    for (int input = 0; input < job->input_count; input++) {
        vf_image *image = vf_job_input(job, input);
        const vf_port *port = vf_job_port(job, input);
        bool copes = port->grid_only || (port->by_region && !job->site.device);
        if (image && vf_image_is_lazy(image) && image->lazy->tiling && !copes)
            VF_TRY(vf_store_replace(&job->inputs[input], NULL, vf_job_error(job)));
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
    VF_TRY(vf_device_open(cpu, vf_job_error(job)));
    job->site = vf_site_on_cpu(cpu);
    return VF_OK;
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
    VF_TRY(vf_run_start_tiling(run));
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

static vf_status execute(vf_run *run, vf_node *node, vf_job *job)
{
    enum { MOST_TRIES = 6 };
    vf_error **err = vf_job_error(job);
    vf_way way = VF_WHOLE;
    if (is_fed_lazily(job)) {
        /* An earlier run may have opened the slide. */
        FOR_EACH_NODE(other, run->pipeline->order) {
            vf_run_limit_for_slide(run, vf_value_image(&other->outputs[0]));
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

vf_status vf_run_execute_fitted(vf_run *run, vf_node *node, vf_job *job)
{
    VF_TRY(execute(run, node, job));
    bool is_unfinished = vf_node_gathers(node) && !vf_job_is_last_frame(job);
    return is_unfinished ? VF_OK : vf_run_settle_outputs(run, node, job);
}
