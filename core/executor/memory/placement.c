#include "core/executor/memory/placement.h"

#include "core/device/device.h"
#include "core/executor/memory/memory_plan.h"

static bool needs_device(const vf_run *run, const vf_node *node)
{
    return vf_task_of(run, node)->needed && !(node->plan.filter->flags & VF_ON_HOST);
}

vf_status vf_run_choose_devices(vf_run *run, vf_error **err)
{
    FOR_EACH_NODE(node, run->pipeline->order) {
        vf_device **device = &vf_task_of(run, node)->device;
        if (!needs_device(run, node))
            continue;
        if (node->device) {
            VF_TRY(vf_node_error(node, NULL, vf_device_choose(node->device, run->work, device, err),
                                 err));
        } else {
            if (!run->devices)
                VF_TRY(vf_devices_choose(run->options.device, run->work, &run->devices, err));
            *device = run->devices[0];
        }
    }
    return VF_OK;
}

static vf_status open_devices(vf_run *run, vf_error **err)
{
    VF_TRY(vf_run_choose_devices(run, err));
    FOR_EACH_NODE(node, run->pipeline->order) {
        if (needs_device(run, node))
            VF_TRY(
                vf_node_error(node, NULL, vf_device_open(vf_task_of(run, node)->device, err), err));
    }
    for (vf_device **device = run->devices; device && *device; device++)
        VF_TRY(vf_device_open(*device, err));
    return VF_OK;
}

static void *open_devices_aside(void *data)
{
    vf_run *run = data;
    run->opener_status = open_devices(run, &run->opener_error);
    return NULL;
}

void vf_run_start_opening(vf_run *run)
{
    bool any = false, reads_files = false;
    FOR_EACH_NODE(node, run->pipeline->order) {
        any |= needs_device(run, node);
        reads_files |=
            vf_task_of(run, node)->needed && node->plan.input_count == 0 && !node->given.kind;
    }
    if (any && reads_files)
        run->opener = g_thread_try_new("vf-open", open_devices_aside, run, NULL);
    if (!run->opener)
        open_devices_aside(run);
}

vf_status vf_run_await_devices(vf_run *run)
{
    if (run->opener)
        g_thread_join(g_steal_pointer(&run->opener));
    if (run->opener_status != VF_OK)
        return vf_fail(run->err, run->opener_status, "%s", vf_error_message(run->opener_error));
    if (run->has_devices)
        return VF_OK;
    run->has_devices = true;
    return vf_run_plan_device_memory(run);
}
