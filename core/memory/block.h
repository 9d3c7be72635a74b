/* One allocation, on the host or on a device. */
#ifndef VF_CORE_BLOCK_H
#define VF_CORE_BLOCK_H

#include "core/device/device.h"

typedef struct vf_block {
    size_t capacity;
    void *host;           /* NULL for a device's own memory */
    bool borrowed;        /* `host` is the caller's */
    vf_device *device;    /* whose `memory` is */
    vf_cl_memory *memory; /* for host memory, a CPU device's view of it, made on demand */
    vf_cl_event *pending; /* the last queued command that touches `host`, or a large idle block */
    vf_device *pending_on;
} vf_block;

/* On the host if `device` is NULL. */
vf_status vf_block_new(vf_device *device, size_t bytes, vf_block **out, vf_error **err);
vf_block *vf_block_borrow(const void *host, size_t bytes);

/* Waits for queued commands that touch host memory. */
void vf_block_free(vf_block *block);

/* Lets a CPU device work in the first `bytes` of a host block. */
vf_status vf_block_share(vf_block *block, size_t bytes, vf_device *device, vf_error **err);

/* Under AddressSanitizer, only the first `bytes` of a host block may be touched from now on. */
void vf_block_set_usable(vf_block *block, size_t bytes);

void vf_block_set_pending(vf_block *block, vf_device *device, vf_cl_event *event);
bool vf_block_is_busy(const vf_block *block);

/* It was last with a device that has failed, so every wait for it fails. */
bool vf_block_is_spoilt(const vf_block *block);

/* After this the host may touch the block. */
vf_status vf_block_wait(vf_block *block, vf_error **err);

#endif
