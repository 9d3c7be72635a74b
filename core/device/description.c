#include "core/device/description.h"

#include "core/device/device.h"

json_t *vf_device_description(const vf_device *device)
{
    const vf_device_info *info = &device->info;
    return json_pack(
        "{si si ss ss ss ss ss ss si sI sI sI sb sb}", "version", VF_DESCRIPTION_VERSION, "index",
        info->index, "type", vf_device_type_name(info->type), "name", info->name, "vendor",
        info->vendor, "platform", info->platform, "driver", info->driver, "uuid", info->uuid,
        "compute_units", info->compute_units, "memory_bytes", (json_int_t)info->memory_bytes,
        "max_buffer_bytes", (json_int_t)info->max_buffer_bytes, "local_memory_bytes",
        (json_int_t)info->local_memory_bytes, "fp64", info->fp64, "drives_screen",
        info->drives_screen);
}
