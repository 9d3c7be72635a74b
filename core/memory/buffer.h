/* Bytes that move between the host and devices on access. Several threads may read one. */
#ifndef VF_CORE_BUFFER_H
#define VF_CORE_BUFFER_H

#include "core/device/device.h"

#include <voxflow/kernel.h>
#include <voxflow/wait.h>

/* Fills `voxels`, which has room for all the bytes. */
typedef vf_status vf_load_fn(void *user, void *voxels, vf_error **err);

/* Takes no memory until it is accessed. */
vf_buffer *vf_buffer_new(size_t bytes);
vf_buffer *vf_buffer_new_zeros(size_t bytes);
vf_buffer *vf_buffer_new_deferred(size_t bytes, vf_load_fn *load, vf_release_fn *release,
                                  void *user);
vf_buffer *vf_buffer_wrap(size_t bytes, const void *data, vf_release_fn *release, void *user);

void vf_buffer_free(vf_buffer *buffer);

size_t vf_buffer_bytes(const vf_buffer *buffer);

/* True until the loader has run. */
bool vf_buffer_is_deferred(vf_buffer *buffer);

/* False while its bytes are undefined. */
bool vf_buffer_is_written(vf_buffer *buffer);

/* How often it has been accessed for writing. */
uint64_t vf_buffer_writes(vf_buffer *buffer);

/* Runs a deferred buffer's loader now, if it has not run. */
vf_status vf_buffer_load(vf_buffer *buffer, vf_error **err);

/* `access` is VF_ARG_IN, _OUT or _INOUT. */
vf_status vf_buffer_on_host(vf_buffer *buffer, vf_arg_kind access, void **data, vf_error **err);

/* The caller owns *memory, and reports the command that uses it with vf_buffer_used_by. */
vf_status vf_buffer_on_device(vf_buffer *buffer, vf_arg_kind access, const vf_site *site,
                              vf_cl_memory **memory, vf_error **err);
void vf_buffer_used_by(vf_buffer *buffer, const vf_site *site, vf_cl_event *event);

/* Waits for the commands that compute it, as vf_image_wait does. */
vf_status vf_buffer_await(vf_buffer *buffer, vf_patience_fn *goes_on, void *user, vf_error **err);

/* The device that holds the bytes, if the host does not. */
vf_device *vf_buffer_only_device(vf_buffer *buffer);

/* Frees the devices' copies, after bringing the bytes to the host if they are only there. */
vf_status vf_buffer_leave_devices(vf_buffer *buffer, vf_error **err);

/* The copy in that device's own memory, or NULL. The caller releases it. */
cl_mem vf_buffer_copy_on(vf_buffer *buffer, const vf_device *device);

typedef struct vf_traffic {
    uint64_t uploaded, downloaded;
} vf_traffic;

/* All bytes that accesses by the calling thread have moved. */
vf_traffic vf_thread_traffic(void);

/* What they have moved since `before`, which then no longer counts for the thread. */
vf_traffic vf_claim_traffic(vf_traffic before);

#endif
