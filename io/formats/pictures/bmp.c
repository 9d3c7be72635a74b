/* Windows bitmaps: rows from the bottom up, of indices or of packed colours. */
#include "core/base/file_limits.h"
#include "io/files/bulk.h"
#include "io/formats/pictures/picture.h"
#include "io/payload/binary_header.h"

#include <string.h>

/* The places of the fields. */
enum {
    FILE_BYTES = 2,
    PIXELS_START = 10,
    INFO = 14, /* starts with its own size */
    SIZE = 18,
    PLANES = 26,
    BITS = 28,
    COMPRESSION = 30,
    COLOURS = 46,
    MASKS = 54,
};
enum { OS2_INFO_BYTES = 12, INFO_BYTES = 40, ALPHA_INFO_BYTES = 56, LARGEST_INFO_BYTES = 124 };
enum { PLAIN, RLE8, RLE4, MASKED };
enum { END_OF_ROW, END_OF_PICTURE, JUMP };
enum { MOST_COLOURS = 256, ENTRY_BYTES = 4 };

struct bitmap {
    int64_t width, height;
    bool top_first;
    unsigned bits, compression;
    uint64_t start;
    uint32_t masks[4];                /* red, green, blue and alpha */
    uint8_t palette[MOST_COLOURS][3]; /* red, green and blue */
    int components;
};

static size_t padded_row_bytes(int64_t width, unsigned bits)
{
    return ((size_t)width * bits + 31) / 32 * 4;
}

static bool is_known(const struct bitmap *b)
{
    if (b->compression == RLE8 || b->compression == RLE4)
        return b->bits == (b->compression == RLE8 ? 8 : 4);
    if (b->bits == 16 || b->bits == 32)
        return b->compression == PLAIN || b->compression == MASKED;
    return b->compression == PLAIN &&
           (b->bits == 1 || b->bits == 4 || b->bits == 8 || b->bits == 24);
}

static void take_masks(const vf_binary_header *header, size_t info_bytes, struct bitmap *b)
{
    unsigned width = b->bits == 16 ? 5 : 8;
    for (int c = 0; c < 3; c++)
        b->masks[c] = ((1U << width) - 1) << (2 - c) * width;
    for (int c = 0; b->compression == MASKED && c < 3 + (info_bytes >= ALPHA_INFO_BYTES); c++)
        b->masks[c] = (uint32_t)vf_header_get(header, MASKS, VF_U32, c);
    b->components = b->masks[3] ? 4 : 3;
}

static void take_palette(const vf_binary_header *header, size_t info_bytes, bool indices,
                         struct bitmap *b)
{
    size_t entry = info_bytes == OS2_INFO_BYTES ? 3 : ENTRY_BYTES, first = INFO + info_bytes;
    size_t count = MIN((b->start - first) / entry, (size_t)1 << b->bits);
    size_t stated = entry == 3 ? 0 : (size_t)vf_header_get(header, COLOURS, VF_U32, 0);
    b->components = 1;
    for (size_t i = 0; i < (stated ? MIN(stated, count) : count); i++) {
        const uint8_t *bgr = header->bytes + first + i * entry;
        for (int c = 0; c < 3; c++)
            b->palette[i][c] = bgr[2 - c];
        if (!indices && (bgr[0] != bgr[1] || bgr[1] != bgr[2]))
            b->components = 3;
    }
    for (int i = 0; i < MOST_COLOURS && (indices || count == 0); i++)
        b->palette[i][0] = (uint8_t)i;
}

static vf_status read_header(const vf_input_file *file, bool indices, struct bitmap *b,
                             vf_error **err)
{
    uint8_t bytes[INFO + LARGEST_INFO_BYTES + MOST_COLOURS * ENTRY_BYTES] = { 0 };
    VF_TRY(vf_input_file_read(file, 0, bytes, MIN(sizeof bytes, file->size), err));
    vf_binary_header header = { bytes };
    size_t info_bytes = (size_t)vf_header_get(&header, INFO, VF_U32, 0);
    bool is_os2 = info_bytes == OS2_INFO_BYTES;
    b->start = (uint64_t)vf_header_get(&header, PIXELS_START, VF_U32, 0);
    if (memcmp(bytes, "BM", 2) != 0 || (!is_os2 && info_bytes < INFO_BYTES) ||
        info_bytes > LARGEST_INFO_BYTES || b->start < INFO + info_bytes)
        return vf_fail(err, VF_EFORMAT, "%s: this is no BMP file, or its header is damaged",
                       file->path);
    b->width = (int64_t)vf_header_get(&header, SIZE, is_os2 ? VF_U16 : VF_I32, 0);
    b->height = (int64_t)vf_header_get(&header, SIZE, is_os2 ? VF_U16 : VF_I32, 1);
    b->top_first = b->height < 0;
    b->height = ABS(b->height);
    b->bits = (unsigned)vf_header_get(&header, is_os2 ? BITS - 4 : BITS, VF_U16, 0);
    b->compression = is_os2 ? PLAIN : (unsigned)vf_header_get(&header, COMPRESSION, VF_U32, 0);
    if (!is_known(b))
        return vf_fail(err, VF_EFORMAT, "%s: BMP of %u bits with compression %u is not supported",
                       file->path, b->bits, b->compression);
    if (b->bits > 8)
        take_masks(&header, info_bytes, b);
    else
        take_palette(&header, info_bytes, indices, b);
    bool has_runs = b->compression == RLE8 || b->compression == RLE4;
    double claimed = (double)padded_row_bytes(MAX(b->width, 0), b->bits) * (double)b->height;
    if (b->start > file->size ||
        claimed > (double)(file->size - b->start) * (has_runs ? VF_MOST_DEFLATE_RATIO : 1))
        return vf_fail(err, VF_EFORMAT,
                       "%s: the header claims more than the file holds; it may be truncated",
                       file->path);
    return VF_OK;
}

static uint8_t *pixel_at(const struct bitmap *b, uint8_t *pixels, int64_t x, int64_t row)
{
    return pixels + ((b->top_first ? row : b->height - 1 - row) * b->width + x) * b->components;
}

static void put_index(const struct bitmap *b, const uint8_t *packed, size_t place, uint8_t *pixel)
{
    size_t bit = place * b->bits;
    const uint8_t *colour =
        b->palette[packed[bit / 8] >> (8 - b->bits - bit % 8) & ((1 << b->bits) - 1)];
    for (int c = 0; c < b->components; c++)
        pixel[c] = colour[c];
}

static void put_colour(const struct bitmap *b, const uint8_t *packed, uint8_t *pixel)
{
    uint32_t value = packed[0] | (uint32_t)packed[1] << 8;
    for (unsigned i = 2; i < b->bits / 8; i++)
        value |= (uint32_t)packed[i] << 8 * i;
    for (int c = 0; c < b->components; c++) {
        uint32_t mask = b->masks[c];
        pixel[c] = mask ? (uint8_t)((uint64_t)(value & mask) * UINT8_MAX / mask) : 0;
    }
}

static void unpack_row(const struct bitmap *b, const uint8_t *packed, uint8_t *pixel)
{
    for (size_t x = 0; x < (size_t)b->width; x++, pixel += b->components) {
        if (b->bits <= 8)
            put_index(b, packed, x, pixel);
        else if (b->bits == 24)
            memcpy(pixel, (uint8_t[]){ packed[3 * x + 2], packed[3 * x + 1], packed[3 * x] }, 3);
        else
            put_colour(b, packed + x * (b->bits / 8), pixel);
    }
}

/* False if the data end early. Pixels that are jumped over have the first colour. */
static bool unpack_runs(const struct bitmap *b, const uint8_t *at, const uint8_t *end,
                        uint8_t *pixels)
{
    for (int64_t i = 0; i < b->width * b->height; i++)
        put_index(b, (uint8_t[]){ 0 }, 0, pixels + i * b->components);
    for (int64_t x = 0, row = 0; row < b->height;) {
        if (end - at < 2)
            return false;
        const uint8_t *code = at;
        bool repeats = code[0] > 0, lists = !repeats && code[1] > JUMP;
        size_t count = repeats ? code[0] : lists ? code[1] : 0;
        size_t more = lists ? (count * b->bits + 15) / 16 * 2 : !repeats && code[1] == JUMP ? 2 : 0;
        if ((size_t)(end - at) < 2 + more)
            return false;
        at += 2 + more;
        for (size_t i = 0; i < count && x < b->width; i++, x++)
            put_index(b, code + (repeats ? 1 : 2), repeats ? i % (8 / b->bits) : i,
                      pixel_at(b, pixels, x, row));
        if (count > 0)
            continue;
        if (code[1] == END_OF_PICTURE)
            break;
        x = code[1] == JUMP ? x + code[2] : 0;
        row += code[1] == JUMP ? code[3] : 1;
    }
    return true;
}

static vf_status decode(const vf_input_file *file, bool labels, vf_shape *shape, void *pixels,
                        vf_error **err)
{
    struct bitmap b = { 0 };
    VF_TRY(read_header(file, labels, &b, err));
    vf_shape found = { vf_grid_make(2, b.width, b.height, 1), VF_U8, b.components };
    VF_TRY(vf_picture_found(file->path, &found, shape, pixels, err));
    if (!pixels)
        return VF_OK;
    size_t size = file->size - b.start, row_bytes = padded_row_bytes(b.width, b.bits);
    VF_AUTO(vf_bulk) packed = NULL;
    VF_TRY(vf_bulk_new(size, &packed, err));
    VF_TRY(vf_input_file_read(file, b.start, packed, size, err));
    if (b.compression == RLE8 || b.compression == RLE4)
        return unpack_runs(&b, packed, packed + size, pixels) ? VF_OK
                                                              : vf_fail_truncated(file->path, err);
    for (int64_t row = 0; row < b.height; row++)
        unpack_row(&b, packed + (size_t)row * row_bytes, pixel_at(&b, pixels, 0, row));
    return VF_OK;
}

static vf_status open_bmp(const vf_read_request *request, vf_source *source, vf_error **err)
{
    return vf_picture_open(request, decode, source, err);
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    VF_TRY(vf_picture_check_write(request, "BMP", VF_U8, err));
    if ((shape->components != 1 && shape->components != 3) || vf_shape_bytes(shape) > INT32_MAX)
        return vf_fail(err, VF_EDATA,
                       "%s: BMP is written only in grey or RGB, and below 2 GB; write .png or .tif",
                       request->path);
    if (shape->grid.spacing[0] != 1 || shape->grid.spacing[1] != 1)
        vf_warn(request->warnings, "%s: BMP keeps no spacing; .png and .tif do", request->path);
    return VF_OK;
}

static vf_status encode(const vf_shape *shape, const vf_label_set *set G_GNUC_UNUSED,
                        const void *pixels, vf_output_file *file, vf_error **err)
{
    size_t components = (size_t)shape->components, width = (size_t)shape->grid.size[0],
           height = (size_t)shape->grid.size[1];
    size_t row_bytes = padded_row_bytes(shape->grid.size[0], 8 * (unsigned)components);
    size_t colours = components == 1 ? MOST_COLOURS : 0,
           start = INFO + INFO_BYTES + colours * ENTRY_BYTES;
    size_t size = start + row_bytes * height;
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_bulk_new(size, &bytes, err));
    memset(bytes, 0, size);
    bytes[0] = 'B';
    bytes[1] = 'M';
    vf_binary_header header = { bytes };
    vf_header_put(&header, FILE_BYTES, VF_U32, 0, (double)size);
    vf_header_put(&header, PIXELS_START, VF_U32, 0, (double)start);
    vf_header_put(&header, INFO, VF_U32, 0, INFO_BYTES);
    vf_header_put(&header, SIZE, VF_I32, 0, (double)width);
    vf_header_put(&header, SIZE, VF_I32, 1, (double)height);
    vf_header_put(&header, PLANES, VF_U16, 0, 1);
    vf_header_put(&header, BITS, VF_U16, 0, 8 * (double)components);
    vf_header_put(&header, COLOURS, VF_U32, 0, (double)colours);
    for (size_t i = 0; i < colours; i++)
        memset(bytes + INFO + INFO_BYTES + i * ENTRY_BYTES, (int)i, 3);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *from = (const uint8_t *)pixels + y * width * components;
        uint8_t *to = bytes + start + (height - 1 - y) * row_bytes;
        for (size_t i = 0; i < width * components; i += components)
            for (size_t c = 0; c < components; c++)
                to[i + c] = from[i + components - 1 - c];
    }
    return vf_output_file_append(file, bytes, size, err);
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    return vf_picture_create(request, encode, sink, err);
}

const vf_format_entry vf_bmp_format = {
    .name = "BMP",
    .extensions = VF_WORDS(".bmp"),
    .holds_one_frame = true,
    .open = open_bmp,
    .check_write = check_write,
    .create = create,
};
