/*
 * Commands fail long after they were queued, and OpenCL tells only whoever asks their own event.
 * So each is noted, and the host asks before it trusts a result. Thread-safe.
 */
#ifndef VF_CORE_COMMANDS_H
#define VF_CORE_COMMANDS_H

#include "core/device/device.h"

/* Takes over the event of a command on the device's queue. The caller owns the result. */
vf_cl_event *vf_device_note_command(vf_device *device, cl_event raw);

/* The same for a kernel of about so many steps. A failure names `filter`, which must last. */
vf_cl_event *vf_device_note_kernel(vf_device *device, cl_event raw, const char *filter,
                                   double steps);

/* The commands so far complete an iteration of a loop. */
void vf_device_note_iteration(vf_device *device);

/* NULL if all are known to have ended. The caller owns the result. */
vf_cl_event *vf_device_last_command(vf_device *device);

/*
 * The last command that has ample work queued behind it, so that the host can wait for it without
 * leaving the device idle. NULL if there is none. The caller owns the result.
 */
vf_cl_event *vf_device_surplus_command(vf_device *device);

/* Fails for good once a command has, since OpenCL then promises nothing more of the context. */
vf_status vf_device_check(vf_device *device, vf_error **err);

/* These wait, for one command or for all, and then check. */
vf_status vf_device_await(vf_device *device, const vf_cl_event *event, vf_error **err);
vf_status vf_device_finish(vf_device *device, vf_error **err);

bool vf_device_has_failed(vf_device *device);

/* Both are false if the driver does not say. */
bool vf_command_has_ended(const vf_cl_event *event);
bool vf_command_is_under_way(const vf_cl_event *event);

#endif
