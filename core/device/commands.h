/*
 * Commands fail long after they were queued, and OpenCL tells only whoever asks their own event.
 * So each is noted, and the host asks before it trusts a result. Thread-safe.
 */
#ifndef VF_CORE_COMMANDS_H
#define VF_CORE_COMMANDS_H

#include "core/device/device.h"

/* Takes over the event of a command on the device's queue. The caller owns the result. */
vf_cl_event *vf_device_note_command(vf_device *device, cl_event raw);

/* Fails for good once a command has, since OpenCL then promises nothing more of the context. */
vf_status vf_device_check(vf_device *device, vf_error **err);

/* These wait, for one command or for all, and then check. */
vf_status vf_device_await(vf_device *device, const vf_cl_event *event, vf_error **err);
vf_status vf_device_finish(vf_device *device, vf_error **err);

bool vf_device_has_failed(vf_device *device);

/* False also if the driver does not say. */
bool vf_command_has_ended(const vf_cl_event *event);

#endif
