/* The stored values of one frame, and what all decoders need. */
#ifndef VF_IO_PIXELS_DECODING_H
#define VF_IO_PIXELS_DECODING_H

#include "io/formats/dicom/objects/facts.h"

#include <voxflow/image.h>

typedef struct dicom_samples {
    uint8_t *bytes; /* interleaved cells in the host's byte order; free with g_free */
    int cell_bytes;
    int low_bit, bits; /* the part of a cell that holds the value */
    bool ybr;
} dicom_samples;

/* Room for so many bytes, and a few zeros after them. Free it with g_free. */
vf_status dicom_allocate_bytes(size_t size, uint8_t **bytes, vf_error **err);

/* For the decoders: makes room for a frame of the layout in cells of that size. */
vf_status dicom_samples_allocate(const dicom_layout *layout, int cell_bytes, dicom_samples *samples,
                                 vf_error **err);
size_t dicom_sample_count(const dicom_layout *layout);

typedef struct dicom_stream {
    uint8_t *bytes;
    size_t size;
} dicom_stream;

/* Refuses a stream whose picture is not the one that the header announces. */
vf_status dicom_check_stream(const dicom_layout *layout, int64_t columns, int64_t rows,
                             int64_t components, int64_t precision, vf_error **err);

#endif
