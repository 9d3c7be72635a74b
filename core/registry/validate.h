#ifndef VF_CORE_REGISTRY_VALIDATE_H
#define VF_CORE_REGISTRY_VALIDATE_H

#include <voxflow/filter.h>

/* Refuses what would crash or mislead the engine. */
vf_status vf_descriptor_validate(const vf_filter *filter, vf_error **err);

#endif
