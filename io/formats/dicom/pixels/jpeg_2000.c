/* JPEG 2000, through OpenJPEG. */
#include "io/formats/dicom/pixels/decoders.h"

#include <openjpeg.h>
#include <string.h>

VF_DEFINE_AUTO(opj_codec_t, opj_destroy_codec)
VF_DEFINE_AUTO(opj_stream_t, opj_stream_destroy)
VF_DEFINE_AUTO(opj_image_t, opj_image_destroy)

enum { BUFFER_BYTES = 1 << 16 };

struct input {
    dicom_stream stream;
    size_t at;
};

static OPJ_SIZE_T read_input(void *buffer, OPJ_SIZE_T size, void *user)
{
    struct input *input = user;
    size = MIN(size, input->stream.size - input->at);
    memcpy(buffer, input->stream.bytes + input->at, size);
    input->at += size;
    return size > 0 ? size : (OPJ_SIZE_T)-1;
}

static OPJ_BOOL seek_input(OPJ_OFF_T to, void *user)
{
    struct input *input = user;
    if (to < 0 || (size_t)to > input->stream.size)
        return OPJ_FALSE;
    input->at = to;
    return OPJ_TRUE;
}

static OPJ_OFF_T skip_input(OPJ_OFF_T distance, void *user)
{
    const struct input *input = user;
    return seek_input((OPJ_OFF_T)input->at + distance, user) ? distance : -1;
}

static opj_stream_t *open_input(struct input *input)
{
    opj_stream_t *stream = opj_stream_create(BUFFER_BYTES, OPJ_TRUE);
    if (stream) {
        opj_stream_set_user_data(stream, input, NULL);
        opj_stream_set_user_data_length(stream, input->stream.size);
        opj_stream_set_read_function(stream, read_input);
        opj_stream_set_seek_function(stream, seek_input);
        opj_stream_set_skip_function(stream, skip_input);
    }
    return stream;
}

/* True if the decoder itself turns the components into RGB. */
static bool transforms_colour(opj_codec_t *codec)
{
    opj_codestream_info_v2_t *info = opj_get_cstr_info(codec);
    bool transforms = info && info->m_default_tile_info.mct != 0;
    opj_destroy_cstr_info(&info);
    return transforms;
}

static void copy_component(const dicom_layout *layout, const opj_image_comp_t *component,
                           size_t index, dicom_samples *samples)
{
    void *cells = samples->bytes;
    for (OPJ_UINT32 y = 0; y < (OPJ_UINT32)layout->rows; y++) {
        const OPJ_INT32 *row =
            component->data + (size_t)MIN(y / component->dy, component->h - 1) * component->w;
        for (OPJ_UINT32 x = 0; x < (OPJ_UINT32)layout->columns; x++, index += layout->samples) {
            OPJ_INT32 value =
                row[MIN(component->dx == 1 ? x : x / component->dx, component->w - 1)];
            if (samples->cell_bytes == 2)
                ((uint16_t *)cells)[index] = value;
            else if (samples->cell_bytes == 1)
                ((uint8_t *)cells)[index] = value;
            else
                ((uint32_t *)cells)[index] = value;
        }
    }
}

static vf_status copy_samples(const dicom_layout *layout, const opj_image_t *image,
                              dicom_samples *samples, vf_error **err)
{
    /* The stream knows its precision. The header knows the sign, which encoders often leave out. */
    int precision = (int)image->comps[0].prec;
    samples->bits =
        layout->is_signed && !image->comps[0].sgnd ? MIN(precision, samples->bits) : precision;
    VF_TRY(dicom_samples_allocate(layout, precision > 16 ? 4 : (precision + 7) / 8, samples, err));
    for (OPJ_UINT32 i = 0; i < image->numcomps; i++) {
        const opj_image_comp_t *component = &image->comps[i];
        if (!component->data || !component->w || !component->h || (int)component->prec != precision)
            return vf_fail(err, VF_EFORMAT, "the components of its JPEG 2000 data do not match");
        copy_component(layout, component, i, samples);
    }
    return VF_OK;
}

vf_status dicom_decode_jpeg_2000(const dicom_layout *layout, dicom_stream stream, int threads,
                                 dicom_samples *samples, vf_error **err)
{
    /* The standard forbids the boxes of a JP2 file around the code stream, yet they occur. */
    uint8_t *start = memmem(stream.bytes, stream.size, "\xFF\x4F\xFF\x51", 4);
    struct input input = { { start, start ? stream.size - (start - stream.bytes) : 0 } };
    VF_AUTO(opj_stream_t) source = open_input(&input);
    VF_AUTO(opj_codec_t) codec = opj_create_decompress(OPJ_CODEC_J2K);
    VF_AUTO(opj_image_t) image = NULL;
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    if (!source || !codec || !opj_setup_decoder(codec, &parameters))
        return vf_fail(err, VF_ENOMEM, "out of memory for the JPEG 2000 decoder");
    opj_codec_set_threads(codec, threads > 1 ? threads : 0);

    if (!start || !opj_read_header(source, codec, &image))
        return vf_fail(err, VF_EFORMAT, "the header of its JPEG 2000 data is damaged");
    VF_TRY(dicom_check_stream(layout, image->x1 - image->x0, image->y1 - image->y0, image->numcomps,
                              image->comps[0].prec, err));
    samples->ybr = samples->ybr && !transforms_colour(codec);
    if (!opj_decode(codec, source, image) || !opj_end_decompress(codec, source))
        return vf_fail(err, VF_EFORMAT, "its JPEG 2000 data are truncated or damaged");
    return copy_samples(layout, image, samples, err);
}
