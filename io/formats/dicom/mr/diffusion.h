/* The diffusion weighting of a slice or frame, by its vendor's rules. */
#ifndef VF_IO_DICOM_DIFFUSION_H
#define VF_IO_DICOM_DIFFUSION_H

#include "io/formats/dicom/dataset/attributes.h"
#include "io/formats/dicom/dataset/vector.h"

typedef struct dicom_diffusion {
    double b_value;  /* in s/mm2; NaN if not stated, as for the unweighted images of Toshiba */
    vec3 gradient;   /* a unit vector in the patient, or zero if there is none */
    bool is_derived; /* it was computed from other volumes, as a trace is */
} dicom_diffusion;

dicom_diffusion dicom_diffusion_read(const dicom_frame_scope *scope);

#endif
