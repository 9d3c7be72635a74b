/* Compiled programs on disk. A store that is damaged or cannot be written only costs time. */
#ifndef VF_CORE_PROGRAM_STORE_H
#define VF_CORE_PROGRAM_STORE_H

#include <glib.h>
#include <voxflow/device.h>

/* The file for this source, these options, this device and its driver. */
char *vf_store_path(const vf_device_info *device, const char *source, const char *options);

/* NULL if the binary is missing, damaged or a stranger's, or VOXFLOW_REBUILD is set. */
GBytes *vf_store_load(const char *path);

void vf_store_save(const char *path, GBytes *binary);

#endif
