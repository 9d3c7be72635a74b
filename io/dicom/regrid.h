/* Resamples a tilted or uneven stack onto a regular grid with the same axes, on all cores. */
#ifndef VF_IO_DICOM_REGRID_H
#define VF_IO_DICOM_REGRID_H

#include "io/dicom/stack.h"

#include <voxflow/image.h>

/* Linear, or nearest for labels. What no slice covers gets the least value of the volume. */
void dicom_regrid(const dicom_stack *stack, const void *stored, const vf_shape *shape,
                  void *voxels);

#endif
