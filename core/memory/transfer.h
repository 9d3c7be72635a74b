/* Copies into, out of and within a device's own memory. */
#ifndef VF_CORE_TRANSFER_H
#define VF_CORE_TRANSFER_H

#include "core/memory/block.h"

#include <voxflow/region.h>

vf_status vf_upload(vf_block *host, vf_block *device, size_t bytes, vf_error **err);

/* Waits until the bytes have arrived. */
vf_status vf_download(vf_block *device, vf_block *host, size_t bytes, vf_error **err);

/* Fills `to` with a box of the voxels of an image of that size. */
vf_status vf_copy_box(vf_device *device, const vf_cl_memory *from, const int64_t size[3],
                      const vf_region *box, size_t voxel_bytes, const vf_cl_memory *to,
                      vf_error **err);

/* For a device's block that goes back to the pool: an upload into it must wait for this moment. */
void vf_transfer_note_last_use(vf_block *device);

#endif
