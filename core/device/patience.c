#include "core/device/patience.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/commands.h"

enum { ASKING_INTERVAL_US = 50000 };

/*
 * Being woken takes longer than a small kernel, and on a GPU's driver much longer, so the host
 * polls at first. On a CPU device that takes a core from the work, so it soon stops.
 */
enum { POLLING_US_ON_CPU = 100, POLLING_US_ON_GPU = 20000 };

/* One for all waits, since a driver may call back after its wait was given up. */
static struct {
    GMutex lock;
    GCond rung;
    guint rings;
} bell;

static void CL_CALLBACK ring(cl_event event G_GNUC_UNUSED, cl_int state G_GNUC_UNUSED,
                             void *user G_GNUC_UNUSED)
{
    VF_HOLD(&bell.lock);
    bell.rings++;
    g_cond_broadcast(&bell.rung);
}

/* Returns how often it has rung, once that is more than `heard` or the time is up. */
static guint await_bell(guint heard, gint64 until)
{
    VF_HOLD(&bell.lock);
    if (bell.rings == heard)
        g_cond_wait_until(&bell.rung, &bell.lock, until);
    return bell.rings;
}

static bool ends_while_polling(const vf_device *device, const vf_cl_event *event)
{
    gint64 until = g_get_monotonic_time() +
                   (device->info.type == VF_DEVICE_CPU ? POLLING_US_ON_CPU : POLLING_US_ON_GPU);
    while (vf_command_is_under_way(event)) {
        if (g_get_monotonic_time() > until)
            return false;
        g_thread_yield();
    }
    return true;
}

static vf_status watch(vf_device *device, const vf_cl_event *event, vf_patience_fn *goes_on,
                       void *user, vf_error **err)
{
    VF_TRY(VF_CL(err, clFlush, device->queue->raw));
    if (ends_while_polling(device, event))
        return VF_OK;
    VF_TRY(VF_CL(err, clSetEventCallback, event->raw, CL_COMPLETE, ring, NULL));
    gint64 next_asking = g_get_monotonic_time() + ASKING_INTERVAL_US;
    for (guint heard = 0; vf_command_is_under_way(event); heard = await_bell(heard, next_asking)) {
        if (g_get_monotonic_time() < next_asking)
            continue;
        if (!goes_on(user))
            return vf_fail(err, VF_ECANCELLED, "the wait was cancelled");
        next_asking = g_get_monotonic_time() + ASKING_INTERVAL_US;
    }
    return VF_OK;
}

vf_status vf_device_await_patiently(vf_device *device, const vf_cl_event *event,
                                    vf_patience_fn *goes_on, void *user, vf_error **err)
{
    if (!event)
        return VF_OK;
    if (goes_on)
        VF_TRY(watch(device, event, goes_on, user, err));
    return vf_device_await(device, event, err);
}

vf_status vf_devices_wait(vf_patience_fn *goes_on, void *user, vf_error **err)
{
    for (vf_device *const *device = vf_devices(); *device; device++) {
        VF_AUTO(vf_cl_event) last = vf_device_last_command(*device);
        VF_TRY(vf_device_await_patiently(*device, last, goes_on, user, err));
        VF_TRY(vf_device_check(*device, err));
    }
    return VF_OK;
}
