/* DCMTK's decoders of JPEG and JPEG-LS, as C. */
#ifndef VF_IO_DICOM_JPEG_DECODERS_H
#define VF_IO_DICOM_JPEG_DECODERS_H

#include <voxflow/base.h>

VF_BEGIN_DECLS

/* What the frame header of a JPEG or JPEG-LS stream says. */
typedef struct dicom_jpeg_header {
    bool jpeg_ls;
    int precision, rows, columns, components;
} dicom_jpeg_header;

/* Gives interleaved samples, without any colour conversion, in `samples` of an even `room`. */
vf_status dicom_decompress_jpeg(const dicom_jpeg_header *header, uint8_t *stream, size_t size,
                                uint8_t *samples, size_t room, vf_error **err);

VF_END_DECLS
#endif
