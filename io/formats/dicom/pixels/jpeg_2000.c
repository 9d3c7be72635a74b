/* JPEG 2000, through OpenJPEG. */
#include "io/formats/dicom/pixels/decoders.h"

#include "io/codecs/jpeg_2000.h"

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
    VF_AUTO(vf_jpeg_2000) picture = NULL;
    VF_TRY(vf_jpeg_2000_open(stream.bytes, stream.size, threads, &picture, err));
    const opj_image_t *image = picture->image;
    VF_TRY(dicom_check_stream(layout, image->x1 - image->x0, image->y1 - image->y0, image->numcomps,
                              image->comps[0].prec, err));
    samples->ybr = samples->ybr && !transforms_colour(picture->codec);
    VF_TRY(vf_jpeg_2000_decode(picture, err));
    return copy_samples(layout, image, samples, err);
}
