#include "io/codecs/jpeg_2000.h"

#include <glib.h>
#include <string.h>

enum { BUFFER_BYTES = 1 << 16 };

static OPJ_SIZE_T read_input(void *buffer, OPJ_SIZE_T size, void *user)
{
    vf_jpeg_2000 *picture = user;
    size = MIN(size, picture->size - picture->at);
    memcpy(buffer, picture->bytes + picture->at, size);
    picture->at += size;
    return size > 0 ? size : (OPJ_SIZE_T)-1;
}

static OPJ_BOOL seek_input(OPJ_OFF_T to, void *user)
{
    vf_jpeg_2000 *picture = user;
    if (to < 0 || (size_t)to > picture->size)
        return OPJ_FALSE;
    picture->at = to;
    return OPJ_TRUE;
}

static OPJ_OFF_T skip_input(OPJ_OFF_T distance, void *user)
{
    const vf_jpeg_2000 *picture = user;
    return seek_input((OPJ_OFF_T)picture->at + distance, user) ? distance : -1;
}

static opj_stream_t *open_input(vf_jpeg_2000 *picture)
{
    opj_stream_t *stream = opj_stream_create(BUFFER_BYTES, OPJ_TRUE);
    if (stream) {
        opj_stream_set_user_data(stream, picture, NULL);
        opj_stream_set_user_data_length(stream, picture->size);
        opj_stream_set_read_function(stream, read_input);
        opj_stream_set_seek_function(stream, seek_input);
        opj_stream_set_skip_function(stream, skip_input);
    }
    return stream;
}

vf_status vf_jpeg_2000_open(const uint8_t *bytes, size_t size, int threads, vf_jpeg_2000 **out,
                            vf_error **err)
{
    /* The boxes of a JP2 file may lie around the code stream, even where that is forbidden. */
    const uint8_t *start = memmem(bytes, size, "\xFF\x4F\xFF\x51", 4);
    VF_AUTO(vf_jpeg_2000) picture = g_new(vf_jpeg_2000, 1);
    *picture = (vf_jpeg_2000){ start, start ? size - (start - bytes) : 0 };
    picture->stream = open_input(picture);
    picture->codec = opj_create_decompress(OPJ_CODEC_J2K);
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    if (!picture->stream || !picture->codec || !opj_setup_decoder(picture->codec, &parameters))
        return vf_fail(err, VF_ENOMEM, "out of memory for the JPEG 2000 decoder");
    opj_codec_set_threads(picture->codec, threads > 1 ? threads : 0);
    if (!start || !opj_read_header(picture->stream, picture->codec, &picture->image))
        return vf_fail(err, VF_EFORMAT, "the header of its JPEG 2000 data is damaged");
    *out = VF_MOVE(picture);
    return VF_OK;
}

vf_status vf_jpeg_2000_decode(vf_jpeg_2000 *picture, vf_error **err)
{
    if (!opj_decode(picture->codec, picture->stream, picture->image) ||
        !opj_end_decompress(picture->codec, picture->stream))
        return vf_fail(err, VF_EFORMAT, "its JPEG 2000 data are truncated or damaged");
    return VF_OK;
}

void vf_jpeg_2000_free(vf_jpeg_2000 *picture)
{
    opj_image_destroy(picture->image);
    opj_destroy_codec(picture->codec);
    opj_stream_destroy(picture->stream);
    g_free(picture);
}
