/* A JPEG 2000 picture in memory, through OpenJPEG. Only modules link this. */
#ifndef VF_IO_JPEG_2000_H
#define VF_IO_JPEG_2000_H

#include <openjpeg.h>
#include <voxflow/base.h>

typedef struct vf_jpeg_2000 {
    const uint8_t *bytes;
    size_t size, at;
    opj_stream_t *stream;
    opj_codec_t *codec;
    opj_image_t *image;
} vf_jpeg_2000;

/* Reads the header, which describes `image`. The bytes must outlive *out. */
vf_status vf_jpeg_2000_open(const uint8_t *bytes, size_t size, int threads, vf_jpeg_2000 **out,
                            vf_error **err);

/* Gives the image's components their values. */
vf_status vf_jpeg_2000_decode(vf_jpeg_2000 *picture, vf_error **err);

void vf_jpeg_2000_free(vf_jpeg_2000 *picture);
VF_DEFINE_AUTO(vf_jpeg_2000, vf_jpeg_2000_free)

#endif
