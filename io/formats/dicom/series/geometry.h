/* The grid of a stack: the one that its slices lie on, or a regular one to resample them onto. */
#ifndef VF_IO_DICOM_GEOMETRY_H
#define VF_IO_DICOM_GEOMETRY_H

#include "io/common/format.h"
#include "io/formats/dicom/series/stack.h"

typedef struct dicom_geometry {
    vf_grid grid;
    bool uneven, tilted; /* of the slices as stored */
    double tilt_degrees;
    bool resampled;
} dicom_geometry;

/* Warns of what it does to an irregular stack, and refuses one that lacks slices if asked to. */
vf_status dicom_geometry_choose(const vf_read_request *request, const dicom_stack *stack,
                                dicom_geometry *geometry, vf_error **err);

#endif
