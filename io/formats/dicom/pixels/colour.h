#ifndef VF_IO_DICOM_COLOUR_H
#define VF_IO_DICOM_COLOUR_H

#include "io/formats/dicom/pixels/decoding.h"

/* Converts full-range luminance and chrominance in place. */
void dicom_ybr_to_rgb(dicom_samples *samples, size_t pixels);

#endif
