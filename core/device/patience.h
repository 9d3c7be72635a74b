/* Waits for a device that can be given up, which OpenCL's own cannot. */
#ifndef VF_CORE_PATIENCE_H
#define VF_CORE_PATIENCE_H

#include "core/device/device.h"

#include <voxflow/wait.h>

/*
 * As vf_device_await, but it asks `goes_on` meanwhile, unless that is NULL. So hold no lock.
 * With a NULL event it returns at once.
 */
vf_status vf_device_await_patiently(vf_device *device, const vf_cl_event *event,
                                    vf_patience_fn *goes_on, void *user, vf_error **err);

#endif
