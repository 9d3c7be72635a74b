/* Resamples a tilted or uneven stack onto a regular grid with the same axes, on all cores. */
#ifndef VF_IO_DICOM_REGRID_H
#define VF_IO_DICOM_REGRID_H

#include "io/formats/dicom/series/stack.h"

#include <voxflow/image.h>

/* Linear, or nearest for labels. What was not scanned is never blended with what was. */
void dicom_regrid(const dicom_stack *stack, const void *stored, const vf_shape *shape,
                  void *voxels);

#endif
