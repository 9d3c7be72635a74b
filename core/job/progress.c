#include "core/job/progress.h"

#include "core/base/interruption.h"
#include "core/data/image.h"
#include "core/device/commands.h"
#include "core/device/patience.h"
#include "core/tiling/tiling.h"

static bool is_watched(const vf_plan *plan)
{
    return plan->watcher && plan->watcher->goes_on;
}

static bool goes_on(const vf_plan *plan, double done)
{
    return !is_watched(plan) || plan->watcher->goes_on(plan->watcher->user, done);
}

static bool goes_on_waiting(void *plan)
{
    return goes_on(plan, 0);
}

static vf_patience_fn *patience_of(const vf_job *job)
{
    return is_watched(job->plan) ? goes_on_waiting : NULL;
}

vf_status vf_job_keep_pace(vf_job *job)
{
    vf_device *device = job->site.device;
    VF_AUTO(vf_cl_event) surplus = device ? vf_device_surplus_command(device) : NULL;
    if (!surplus || vf_command_has_ended(surplus))
        return VF_OK;
    return vf_device_await_patiently(device, surplus, patience_of(job), job->plan, job->plan->err);
}

vf_status vf_job_progress(vf_job *job, double done)
{
    if (job->site.device)
        vf_device_note_iteration(job->site.device);
    done = job->share_before + CLAMP(done, 0, 1) * (1 - job->share_before - job->share_after);
    if (vf_is_interrupted() || !goes_on(job->plan, job->depth ? 0 : done))
        return vf_fail(job->plan->err, VF_ECANCELLED, "the run was cancelled");
    /* A tile may be computed on another thread or after its run, so it has no watcher. */
    if (job->tiling && !job->plan->watcher)
        VF_TRY(vf_tiling_report(job->tiling, 0, job->plan->err));
    return vf_job_keep_pace(job);
}

vf_status vf_job_await(vf_job *job, vf_buffer *buffer)
{
    return is_watched(job->plan)
               ? vf_buffer_await(buffer, goes_on_waiting, job->plan, job->plan->err)
               : VF_OK;
}

vf_status vf_job_read(vf_job *job, vf_buffer *buffer, const void **data)
{
    VF_TRY(vf_job_await(job, buffer));
    return vf_buffer_on_host(buffer, VF_ARG_IN, (void **)data, job->plan->err);
}

vf_status vf_job_write(vf_job *job, vf_buffer *buffer, void **data)
{
    VF_TRY(vf_job_await(job, buffer));
    return vf_buffer_on_host(buffer, VF_ARG_INOUT, data, job->plan->err);
}

vf_status vf_image_wait(vf_image *image, vf_patience_fn *patience, void *user, vf_error **err)
{
    return vf_buffer_await(image->voxels, patience, user, err);
}

vf_status vf_plan_keep_waiting(vf_plan *plan)
{
    if (plan->watcher && plan->frames.live && g_atomic_int_get(plan->watcher->streams_must_end))
        return VF_EENDED;
    return goes_on(plan, 0) ? VF_OK : vf_fail(plan->err, VF_ECANCELLED, "the wait was cancelled");
}
