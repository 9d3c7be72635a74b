#include "core/device/commands.h"

#include "core/base/error.h"
#include "core/base/lock.h"

/* Up to so many wait for the host's next check, so that a launch asks the driver nothing. */
enum { MOST_UNCHECKED = 64 };

/*
 * With so much queued a device does not run dry while the host prepares more. Any more would only
 * remain to be done after a cancelled run. Steps are estimates, so commands are counted too.
 */
static const double ample_steps_per_unit = 0x1p26;
enum { AMPLE_COMMANDS = 256, AMPLE_ITERATIONS = 2 };

typedef struct command {
    vf_cl_event *event;
    const char *filter; /* NULL unless it is a kernel */
    double steps;
    bool ends_iteration;
} command;

static cl_int state_of(const vf_cl_event *event, cl_int if_unknown)
{
    cl_int state = CL_QUEUED;
    cl_int code =
        clGetEventInfo(event->raw, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return code == CL_SUCCESS ? state : if_unknown;
}

bool vf_command_has_ended(const vf_cl_event *event)
{
    return state_of(event, CL_QUEUED) <= CL_COMPLETE;
}

bool vf_command_is_under_way(const vf_cl_event *event)
{
    return state_of(event, CL_COMPLETE) > CL_COMPLETE;
}

static bool drop_if_ended(vf_device *device, GList *link)
{
    command *noted = link->data;
    cl_int state = state_of(noted->event, CL_QUEUED);
    if (state > CL_COMPLETE)
        return false;
    if (state != CL_COMPLETE && !vf_device_has_failed(device)) {
        device->failed_filter = noted->filter;
        g_atomic_int_set(&device->failure, state);
    }
    vf_cl_event_unref(noted->event);
    g_free(noted);
    g_queue_delete_link(&device->unchecked, link);
    return true;
}

vf_cl_event *vf_device_note_kernel(vf_device *device, cl_event raw, const char *filter,
                                   double steps)
{
    vf_cl_event *event = vf_cl_event_adopt(device->context, raw);
    command noted = { vf_cl_event_ref(event), filter, steps };
    VF_HOLD(&device->unchecked_lock);
    g_queue_push_tail(&device->unchecked, g_memdup2(&noted, sizeof noted));
    while (device->unchecked.length > MOST_UNCHECKED) {
        if (!drop_if_ended(device, device->unchecked.head))
            break;
    }
    return event;
}

vf_cl_event *vf_device_note_command(vf_device *device, cl_event raw)
{
    return vf_device_note_kernel(device, raw, NULL, 0);
}

void vf_device_note_iteration(vf_device *device)
{
    VF_HOLD(&device->unchecked_lock);
    command *last = g_queue_peek_tail(&device->unchecked);
    if (last)
        last->ends_iteration = true;
}

vf_cl_event *vf_device_last_command(vf_device *device)
{
    VF_HOLD(&device->unchecked_lock);
    const command *last = g_queue_peek_tail(&device->unchecked);
    return last ? vf_cl_event_ref(last->event) : NULL;
}

vf_cl_event *vf_device_surplus_command(vf_device *device)
{
    double steps_lacking = ample_steps_per_unit * MAX(device->info.compute_units, 1);
    int commands = 0, iterations = 0;
    VF_HOLD(&device->unchecked_lock);
    for (const GList *link = device->unchecked.tail; link; link = link->prev) {
        const command *noted = link->data;
        iterations += noted->ends_iteration;
        if (steps_lacking <= 0 || commands++ == AMPLE_COMMANDS || iterations > AMPLE_ITERATIONS)
            return vf_cl_event_ref(noted->event);
        steps_lacking -= noted->steps;
    }
    return NULL;
}

bool vf_device_has_failed(vf_device *device)
{
    return g_atomic_int_get(&device->failure) != CL_SUCCESS;
}

vf_status vf_device_check(vf_device *device, vf_error **err)
{
    VF_HOLD(&device->unchecked_lock);
    for (GList *link = device->unchecked.head, *next; link; link = next) {
        next = link->next;
        drop_if_ended(device, link);
    }
    if (!vf_device_has_failed(device))
        return VF_OK;
    vf_cl_check(device->failure, "a queued command", err);
    if (device->failed_filter)
        vf_error_append(err, "; it was a kernel of %s", device->failed_filter);
    vf_error_append(err, "; this process can no longer use %s", device->info.name);
    return VF_EDEVICE;
}

vf_status vf_device_finish(vf_device *device, vf_error **err)
{
    cl_int code = clFinish(device->queue->raw);
    VF_TRY(vf_device_check(device, err));
    return vf_cl_check(code, "clFinish", err);
}

/* After a wait that failed, the command may still be at work in memory that is about to go. */
vf_status vf_device_await(vf_device *device, const vf_cl_event *event, vf_error **err)
{
    bool has_waited = clWaitForEvents(1, &event->raw) == CL_SUCCESS;
    return has_waited ? vf_device_check(device, err) : vf_device_finish(device, err);
}
