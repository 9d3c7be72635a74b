/* The decoders of compressed frames. */
#ifndef VF_IO_PIXELS_DECODERS_H
#define VF_IO_PIXELS_DECODERS_H

#include "io/formats/dicom/pixels/decoding.h"

/* Each starts from `samples` as the header describes them, and corrects what the stream knows. */
vf_status dicom_decode_rle(const dicom_layout *layout, dicom_stream stream, dicom_samples *samples,
                           vf_error **err);
vf_status dicom_decode_jpeg(const dicom_layout *layout, dicom_stream stream, dicom_samples *samples,
                            vf_error **err);
vf_status dicom_decode_jpeg_2000(const dicom_layout *layout, dicom_stream stream, int threads,
                                 dicom_samples *samples, vf_error **err);

#endif
