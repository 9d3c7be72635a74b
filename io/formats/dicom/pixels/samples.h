/* The stored values of one frame, and the decoders that give them. */
#ifndef VF_IO_DICOM_SAMPLES_H
#define VF_IO_DICOM_SAMPLES_H

#include "io/formats/dicom/objects/instance.h"

#include <voxflow/image.h>

typedef struct dicom_samples {
    uint8_t *bytes; /* interleaved cells in the host's byte order; free with g_free */
    int cell_bytes;
    int low_bit, bits; /* the part of a cell that holds the value */
    bool ybr;
} dicom_samples;

/* Decodes a frame, on `threads` cores where the codec can. Colour is RGB, or palette indices. */
vf_status dicom_samples_read(const dicom_instance *instance, int frame, int threads,
                             dicom_samples *samples, vf_error **err);

/* For the decoders: makes room for a frame of the layout in cells of that size. */
vf_status dicom_samples_allocate(const dicom_layout *layout, int cell_bytes, dicom_samples *samples,
                                 vf_error **err);
size_t dicom_sample_count(const dicom_layout *layout);

typedef struct dicom_stream {
    uint8_t *bytes;
    size_t size;
} dicom_stream;

/* Each starts from `samples` as the header describes them, and corrects what the stream knows. */
vf_status dicom_decode_rle(const dicom_layout *layout, dicom_stream stream, dicom_samples *samples,
                           vf_error **err);
vf_status dicom_decode_jpeg(const dicom_layout *layout, dicom_stream stream, dicom_samples *samples,
                            vf_error **err);
vf_status dicom_decode_jpeg_2000(const dicom_layout *layout, dicom_stream stream, int threads,
                                 dicom_samples *samples, vf_error **err);

/* Refuses a stream whose picture is not the one that the header announces. */
vf_status dicom_check_stream(const dicom_layout *layout, int64_t columns, int64_t rows,
                             int64_t components, int64_t precision, vf_error **err);

#endif
