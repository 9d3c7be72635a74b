#ifndef VF_CORE_DESCRIPTION_H
#define VF_CORE_DESCRIPTION_H

#include <jansson.h>
#include <voxflow/device.h>

enum { VF_DESCRIPTION_VERSION = 1 };

/* What vf_device_to_json tells, but for the verdict of a trial. The caller owns it. */
json_t *vf_device_description(const vf_device *device);

#endif
