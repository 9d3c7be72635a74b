#include "io/formats/tiff/block.h"

#include "core/base/error.h"
#include "io/codecs/jpeg_2000.h"
#include "io/files/bulk.h"

#include <glib.h>
#include <string.h>

/* Aperio's and Bio-Formats' numbers for JPEG 2000. To Aperio the first means YCbCr. */
enum { FIRST_PRIVATE_CODE = 33003, LAST_PRIVATE_CODE = 33005 };

struct layout {
    uint32_t width, height;
    uint16_t samples, bits;
};

static struct layout layout_of(TIFF *tiff)
{
    struct layout layout = { .samples = 1 };
    uint16_t planes = PLANARCONFIG_CONTIG;
    bool tiled = TIFFIsTiled(tiff);
    TIFFGetField(tiff, tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH, &layout.width);
    TIFFGetField(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_IMAGELENGTH, &layout.height);
    TIFFGetField(tiff, TIFFTAG_BITSPERSAMPLE, &layout.bits);
    TIFFGetField(tiff, TIFFTAG_PLANARCONFIG, &planes);
    if (planes == PLANARCONFIG_CONTIG)
        TIFFGetField(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout.samples);
    return layout;
}

static bool fits(const opj_image_t *image, const struct layout *layout)
{
    bool alike = image->numcomps == layout->samples && (layout->bits == 8 || layout->bits == 16) &&
                 image->x1 - image->x0 <= layout->width && image->y1 - image->y0 <= layout->height;
    for (OPJ_UINT32 c = 0; c < image->numcomps && alike; c++)
        alike = image->comps[c].dx == 1 && image->comps[c].dy == 1 &&
                image->comps[c].prec <= layout->bits;
    return alike;
}

/* How far the picture reaches into that block along x and y. Writers may leave out the rest. */
static void find_used_part(TIFF *tiff, const struct layout *layout, uint32_t number, size_t rows,
                           size_t used[2])
{
    used[0] = layout->width;
    used[1] = rows;
    if (!TIFFIsTiled(tiff))
        return;
    uint32_t width = 1, height = 1;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    size_t across = (width - 1) / used[0] + 1, down = (height - 1) / used[1] + 1;
    used[0] = MIN(used[0], width - number % across * used[0]);
    used[1] = MIN(used[1], height - number / across % down * used[1]);
}

static vf_status decode_jpeg_2000(TIFF *tiff, uint32_t number, const vf_bulk *packed, size_t size,
                                  void *values, size_t bytes, vf_error **err)
{
    struct layout layout = layout_of(tiff);
    VF_AUTO(vf_jpeg_2000) picture = NULL;
    VF_TRY(vf_jpeg_2000_open(packed, size, 1, &picture, err));
    if (!fits(picture->image, &layout))
        return vf_fail(err, VF_EFORMAT, "its JPEG 2000 data are subsampled or do not fit the page");
    VF_TRY(vf_jpeg_2000_decode(picture, err));
    size_t row_values = (size_t)layout.width * layout.samples, used[2];
    find_used_part(tiff, &layout, number, bytes / row_values / (layout.bits / 8), used);
    memset(values, 0, bytes);
    for (size_t c = 0; c < layout.samples; c++) {
        const opj_image_comp_t *component = &picture->image->comps[c];
        if (!component->data || component->w < used[0] || component->h < used[1])
            return vf_fail(err, VF_EFORMAT, "its JPEG 2000 data do not fill the page");
        for (size_t y = 0; y < used[1]; y++) {
            const OPJ_INT32 *row = component->data + y * component->w;
            for (size_t x = 0, to = y * row_values + c; x < used[0]; x++, to += layout.samples) {
                if (layout.bits == 8)
                    ((uint8_t *)values)[to] = (uint8_t)row[x];
                else
                    ((uint16_t *)values)[to] = (uint16_t)row[x];
            }
        }
    }
    return VF_OK;
}

static bool is_jpeg_2000(TIFF *tiff)
{
    uint16_t code = COMPRESSION_NONE;
    const char *text = "";
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &code);
    TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    if (code == FIRST_PRIVATE_CODE)
        return !g_str_has_prefix(text, "Aperio");
    return code == COMPRESSION_JP2000 || (code > FIRST_PRIVATE_CODE && code <= LAST_PRIVATE_CODE);
}

vf_status tiff_block_read(tiff_handle *handle, uint32_t number, void *values, size_t bytes,
                          vf_error **err)
{
    TIFF *tiff = handle->tiff;
    if (!is_jpeg_2000(tiff)) {
        tmsize_t got = TIFFIsTiled(tiff)
                           ? TIFFReadEncodedTile(tiff, number, values, (tmsize_t)bytes)
                           : TIFFReadEncodedStrip(tiff, number, values, (tmsize_t)bytes);
        return tiff_handle_check(handle, got == (tmsize_t)bytes, err);
    }
    size_t size = TIFFGetStrileByteCount(tiff, number);
    VF_AUTO(vf_bulk) packed = NULL;
    VF_TRY(vf_bulk_new(size + 1, &packed, err));
    VF_TRY(tiff_handle_read(handle, TIFFGetStrileOffset(tiff, number), packed, size, err));
    vf_status status = decode_jpeg_2000(tiff, number, packed, size, values, bytes, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", handle->path);
    return status;
}
