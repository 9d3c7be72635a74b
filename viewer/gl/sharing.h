/* Voxels that go from an OpenCL device to OpenGL without passing through the host. */
#ifndef VF_VIEWER_SHARING_H
#define VF_VIEWER_SHARING_H

#include <CL/cl.h>
#include <voxflow/device.h>

typedef struct vf_sharing vf_sharing;

/* For the current GL context. NULL if `choice`, in the words of --device, cannot share with it. */
vf_sharing *vf_sharing_new(const char *choice);
void vf_sharing_free(vf_sharing *sharing);

vf_device *vf_sharing_device(const vf_sharing *sharing);

/* Copies into a GL buffer and returns its name, or 0 if the driver refuses. */
unsigned vf_sharing_stage(vf_sharing *sharing, cl_mem memory, size_t bytes);

/* Reads `count` runs of `bytes` that start `pitch` apart. Any thread may call it. */
bool vf_sharing_read(vf_sharing *sharing, cl_mem memory, size_t offset, size_t bytes, size_t pitch,
                     size_t count, void *out);

#endif
