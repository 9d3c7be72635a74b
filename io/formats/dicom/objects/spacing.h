/* The size of a slice's pixels, from whichever attribute states it. */
#ifndef VF_IO_DICOM_SPACING_H
#define VF_IO_DICOM_SPACING_H

#include "io/formats/dicom/objects/facts.h"

/* Sets spacing and scales_differ. The slice has its rows and columns. */
vf_status dicom_spacing_read(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err);

#endif
