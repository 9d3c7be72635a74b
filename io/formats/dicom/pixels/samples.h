/* Reads the stored values of one frame. */
#ifndef VF_IO_DICOM_SAMPLES_H
#define VF_IO_DICOM_SAMPLES_H

#include "io/formats/dicom/pixels/decoding.h"

/* Decodes a frame, on `threads` cores where the codec can. Colour is RGB, or palette indices. */
vf_status dicom_samples_read(const dicom_instance *instance, int frame, int threads,
                             dicom_samples *samples, vf_error **err);

#endif
