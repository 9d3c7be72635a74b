#include "io/formats/tiff/page.h"

#include "io/common/orientation.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"
#include "io/formats/tiff/block.h"
#include "io/payload/values.h"

int tiff_sample_format(vf_type type)
{
    if (vf_type_is_float(type))
        return SAMPLEFORMAT_IEEEFP;
    return vf_type_min(type) < 0 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

static uint16_t get_short(TIFF *tiff, uint32_t tag, uint16_t otherwise)
{
    TIFFGetField(tiff, tag, &otherwise);
    return otherwise;
}

static vf_status find_type(const tiff_handle *handle, tiff_page *page, vf_error **err)
{
    int format = get_short(handle->tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    format = format == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : format;
    /* Unsigned values of other widths are packed, and get the next type that holds them. */
    bool packed = format == SAMPLEFORMAT_UINT && page->bits > 0 && page->bits < 16;
    for (page->type = VF_U8; page->type <= VF_F64; page->type++) {
        size_t bits = 8 * vf_type_size(page->type);
        if (tiff_sample_format(page->type) == format &&
            (packed ? page->bits <= bits : page->bits == bits))
            return VF_OK;
    }
    return vf_fail(err, VF_EFORMAT, "%s: TIFF samples of %d bits in format %d are not supported",
                   handle->path, page->bits, format);
}

static vf_status check_room(const tiff_handle *handle, const tiff_page *page, uint64_t file_size,
                            vf_error **err)
{
    TIFF *tiff = handle->tiff;
    uint32_t blocks = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    bool fits = blocks <= file_size;
    if (get_short(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE)
        fits = (double)page->width * page->height * page->samples * page->bits / 8 <=
               (double)file_size;
    for (uint32_t i = 0; i < blocks && fits; i++)
        fits = TIFFGetStrileByteCount(tiff, i) <=
               file_size - MIN(TIFFGetStrileOffset(tiff, i), file_size);
    if (!fits)
        return vf_fail(err, VF_EFORMAT,
                       "%s: the header claims more than the file holds; it may be truncated",
                       handle->path);
    /* A tile may be larger than its picture. */
    double tile_bytes = TIFFIsTiled(tiff) ? (double)TIFFTileSize64(tiff) : 0;
    return vf_check_packing(handle->path, tile_bytes, file_size, err);
}

/* Colours have 16 bits, but some writers fill only the low 8. */
static int palette_shift(const tiff_page *page)
{
    for (int c = 0; c < 3; c++)
        for (size_t index = 0; index < (size_t)1 << page->bits; index++)
            if (page->palette[c][index] > UINT8_MAX)
                return 8;
    return 0;
}

vf_status tiff_page_describe(tiff_handle *handle, uint64_t file_size, bool indices, tiff_page *page,
                             vf_error **err)
{
    TIFF *tiff = handle->tiff;
    *page = (tiff_page){
        .bits = get_short(tiff, TIFFTAG_BITSPERSAMPLE, 1),
        .samples = get_short(tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
        .orientation = get_short(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT),
        .planar = get_short(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE,
    };
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page->height);
    page->components = page->samples;
    VF_TRY(find_type(handle, page, err));

    uint32_t depth = 1;
    TIFFGetField(tiff, TIFFTAG_IMAGEDEPTH, &depth);
    int colours = get_short(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (colours == PHOTOMETRIC_YCBCR && get_short(tiff, TIFFTAG_COMPRESSION, 0) == COMPRESSION_JPEG)
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    else if (colours > PHOTOMETRIC_MASK || depth > 1)
        return vf_fail(err, VF_EFORMAT,
                       "%s: only grey, RGB and palette TIFF with one slice a page are read",
                       handle->path);
    if (colours == PHOTOMETRIC_PALETTE && !indices && page->samples == 1 && page->bits <= 8 &&
        TIFFGetField(tiff, TIFFTAG_COLORMAP, &page->palette[0], &page->palette[1],
                     &page->palette[2])) {
        page->type = VF_U8;
        page->components = 3;
        page->palette_shift = palette_shift(page);
    }
    VF_TRY(check_room(handle, page, file_size, err));
    return tiff_handle_check(handle, true, err);
}

/* Value `index` of a row of unsigned values of at most 16 bits. */
static unsigned unpack(const uint8_t *row, size_t index, unsigned bits)
{
    if (bits == 16)
        return ((const uint16_t *)row)[index];
    unsigned value = 0;
    for (size_t bit = index * bits; bit < (index + 1) * bits; bit++)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

/* A row of `count` pixels with `samples` values each. */
static void put_row(const tiff_page *page, const uint8_t *row, size_t count, size_t samples,
                    uint8_t *pixels, size_t step)
{
    size_t value_bytes = vf_type_size(page->type);
    if (page->palette[0]) {
        for (size_t x = 0; x < count; x++)
            for (size_t c = 0, index = unpack(row, x, page->bits); c < 3; c++)
                pixels[x * step + c] = page->palette[c][index] >> page->palette_shift;
    } else if (page->bits != 8 * value_bytes) {
        for (size_t i = 0; i < count * samples; i++)
            vf_type_store(page->type, pixels, i / samples * step + i % samples,
                          unpack(row, i, page->bits));
    } else if (samples == step) {
        vf_values_copy(pixels, 1, row, 1, count * samples, value_bytes);
    } else {
        for (size_t c = 0; c < samples; c++)
            vf_values_copy(pixels + c * value_bytes, step, row + c * value_bytes, samples, count,
                           value_bytes);
    }
}

/* A strip, or a tile. */
struct block {
    uint32_t width, height;
    size_t samples, row_bytes;
    vf_bulk *bytes;
};

static vf_status read_block(tiff_handle *handle, const tiff_page *page, const struct block *block,
                            uint32_t left, uint32_t top, uint16_t plane, uint8_t *pixels,
                            size_t step, vf_error **err)
{
    TIFF *tiff = handle->tiff;
    size_t rows = MIN(block->height, page->height - top);
    bool tiled = TIFFIsTiled(tiff);
    uint32_t number =
        tiled ? TIFFComputeTile(tiff, left, top, 0, plane) : TIFFComputeStrip(tiff, top, plane);
    VF_TRY(tiff_block_read(handle, number, block->bytes,
                           block->row_bytes * (tiled ? block->height : rows), err));
    for (size_t row = 0; row < rows; row++) {
        size_t first = ((top + row) * page->width + left) * step + plane;
        put_row(page, block->bytes + row * block->row_bytes, MIN(block->width, page->width - left),
                block->samples, pixels + first * vf_type_size(page->type), step);
    }
    return VF_OK;
}

static vf_status read_as_stored(tiff_handle *handle, const tiff_page *page, void *pixels,
                                size_t step, vf_error **err)
{
    TIFF *tiff = handle->tiff;
    struct block block = { page->width, page->height, page->planar ? 1 : page->samples };
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &block.width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &block.height);
    } else {
        TIFFGetField(tiff, TIFFTAG_ROWSPERSTRIP, &block.height);
        block.height = MIN(block.height, page->height);
    }
    block.row_bytes = ((size_t)block.width * block.samples * page->bits + 7) / 8;
    size_t block_bytes = 0;
    VF_TRY(tiff_handle_check(
        handle, g_size_checked_mul(&block_bytes, block.row_bytes, block.height) && block_bytes,
        err));
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_bulk_new(block_bytes, &bytes, err));
    block.bytes = bytes;

    for (size_t plane = 0; plane < page->samples / block.samples; plane++)
        for (uint64_t top = 0; top < page->height; top += block.height)
            for (uint64_t left = 0; left < page->width; left += block.width)
                VF_TRY(read_block(handle, page, &block, (uint32_t)left, (uint32_t)top,
                                  (uint16_t)plane, pixels, step, err));
    return VF_OK;
}

vf_status tiff_page_read(tiff_handle *handle, const tiff_page *page, void *pixels, size_t step,
                         vf_error **err)
{
    if (page->orientation == VF_UPRIGHT)
        return read_as_stored(handle, page, pixels, step, err);
    size_t value_bytes = vf_type_size(page->type),
           pixel_bytes = value_bytes * (size_t)page->components;
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_bulk_new(pixel_bytes * page->width * page->height, &bytes, err));
    VF_TRY(read_as_stored(handle, page, bytes, (size_t)page->components, err));
    vf_stored_picture stored = {
        bytes, page->width, page->height, pixel_bytes, pixel_bytes * page->width, page->orientation
    };
    vf_copy_upright(&stored, pixels, step * value_bytes);
    return VF_OK;
}
