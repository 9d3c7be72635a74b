/* What stands for the space around a scan, in its slices and beyond them. */
#ifndef VF_IO_DICOM_SURROUNDINGS_H
#define VF_IO_DICOM_SURROUNDINGS_H

#include "io/formats/dicom/objects/instance.h"

typedef struct dicom_surroundings {
    dicom_range padding; /* the voxels that were not scanned; NaN if all were */
    double value;        /* for what was not scanned */
} dicom_surroundings;

/* For a volume that starts with `first`, and whose voxels span `range`. */
dicom_surroundings dicom_surroundings_of(const dicom_slice *first, const vf_shape *shape,
                                         dicom_range range);

#endif
