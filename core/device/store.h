/* Compiled programs and verdicts on disk. A store that is damaged or cannot be written only costs
 * time. */
#ifndef VF_CORE_DEVICE_STORE_H
#define VF_CORE_DEVICE_STORE_H

#include <glib.h>
#include <voxflow/device.h>

/* Such as ~/.cache. NULL for a user without a home. */
char *vf_user_cache_folder(void);

/* Whether an environment variable is set, and to neither nothing nor 0. */
bool vf_variable_is_on(const char *name);

/* The file for this source, these options, this device and its driver. NULL if there is no store.
 */
char *vf_store_path(const vf_device_info *device, const char *source, const char *options);

/* NULL if the binary is missing, damaged or a stranger's, or VOXFLOW_REBUILD is set. */
GBytes *vf_store_load(const char *path);

void vf_store_save(const char *path, GBytes *binary);

#endif
