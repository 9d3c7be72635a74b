/* Decodes the slices of one volume on all cores. */
#ifndef VF_IO_DICOM_VOLUME_H
#define VF_IO_DICOM_VOLUME_H

#include "io/formats/dicom/series/stack.h"

#include <voxflow/image.h>

size_t dicom_slice_bytes(const dicom_stack *stack, vf_type type);

/* Fills `voxels` with the slices as stored, in the order of the stack. */
vf_status dicom_volume_read(const dicom_stack *stack, size_t volume, vf_type type, void *voxels,
                            vf_error **err);

#endif
