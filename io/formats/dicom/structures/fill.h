/* Finds the voxels whose centres lie inside a slab's polygons. */
#ifndef VF_IO_DICOM_FILL_H
#define VF_IO_DICOM_FILL_H

#include "core/base/contours.h"
#include "io/formats/dicom/structures/painting.h"

void dicom_fill_slab(const vf_slab *slab, const vf_grid *grid, dicom_patch *patch);

#endif
