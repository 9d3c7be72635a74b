/* The steps of vf_devices_match. Arrays end with NULL. */
#ifndef VF_CORE_CRITERIA_H
#define VF_CORE_CRITERIA_H

#include "core/device/device.h"

/* All that meet the criteria, best first, whatever their trials may give. Free it with g_free. */
vf_device **vf_devices_rank(vf_device *const *devices, const vf_device_criteria *criteria);

/* The first `most` of `ranked` that have no fault. If too few do, the error lists `all`. */
vf_status vf_devices_take_sound(vf_device *const *ranked, const vf_device_criteria *criteria,
                                vf_device *const *all, vf_device ***out, vf_error **err);

/* Fails with the cause, if the device has a fault. */
vf_status vf_device_require_sound(vf_device *device, vf_error **err);

#endif
