/* What the formats that hold one 2D picture share. */
#ifndef VF_IO_PICTURE_H
#define VF_IO_PICTURE_H

#include "io/common/format.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"

/* Gives the shape, and the pixels too unless `pixels` is NULL; then *shape must be the same. */
typedef vf_status vf_decode_fn(const vf_input_file *file, bool labels, vf_shape *shape,
                               void *pixels, vf_error **err);

typedef vf_status vf_encode_fn(const vf_shape *shape, const vf_label_set *set, const void *pixels,
                               vf_output_file *file, vf_error **err);

vf_status vf_picture_open(const vf_read_request *request, vf_decode_fn *decode, vf_source *source,
                          vf_error **err);

/* For a decoder: fails if `pixels` were made for another shape than the file has now. */
vf_status vf_picture_found(const char *path, const vf_shape *found, vf_shape *shape,
                           const void *pixels, vf_error **err);

/* Refuses volumes, frames, and types other than uint8 up to `widest`. */
vf_status vf_picture_check_write(const vf_write_request *request, const char *format,
                                 vf_type widest, vf_error **err);

vf_status vf_picture_create(const vf_write_request *request, vf_encode_fn *encode, vf_sink *sink,
                            vf_error **err);

#endif
