/* From stored samples to voxels: spare bits, sign, rescale and palettes, and the type for them. */
#ifndef VF_IO_DICOM_VALUES_H
#define VF_IO_DICOM_VALUES_H

#include "io/formats/dicom/pixels/samples.h"

/* The smallest type that holds whatever the headers of all these slices allow. */
vf_type dicom_voxel_type(const GPtrArray *slices);

int dicom_voxel_components(const dicom_layout *layout);

/* Fills `voxels` with the slice's part of a decoded frame. */
vf_status dicom_convert_slice(const dicom_slice *slice, const dicom_samples *samples, vf_type type,
                              void *voxels, vf_error **err);

#endif
