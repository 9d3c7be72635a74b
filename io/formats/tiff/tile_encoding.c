/* What is done to each tile of a pyramid. libtiff would compress them on one thread. */
#include "io/codecs/deflate_bytes.h"
#include "io/files/bulk.h"
#include "io/formats/tiff/pyramid.h"

#include <isa-l/igzip_lib.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

enum { HALF = TIFF_TILE / 2, SPARE_BYTES = 4096 };

static void predict(const vf_shape *shape, void *pixels)
{
    size_t step = (size_t)shape->components, row = step * TIFF_TILE;
    bool is_wide = vf_type_size(shape->type) == 2;
    for (size_t first = 0; first < row * TIFF_TILE; first += row) {
        uint8_t *narrow = (uint8_t *)pixels + first;
        uint16_t *wide = (uint16_t *)pixels + (is_wide ? first : 0);
        for (size_t i = row - 1; i >= step && !is_wide; i--)
            narrow[i] -= narrow[i - step];
        for (size_t i = row - 1; i >= step && is_wide; i--)
            wide[i] -= wide[i - step];
    }
}

static vf_status deflate_tile(const void *pixels, size_t bytes, GBytes **out, vf_error **err)
{
    size_t room = bytes + bytes / 8 + SPARE_BYTES;
    VF_AUTO(vf_bulk) blocks = NULL;
    VF_TRY(vf_bulk_new(room, &blocks, err));
    size_t count = vf_deflate_bytes(pixels, bytes, blocks, room);
    if (count == 0)
        return vf_fail(err, VF_ENOMEM, "not enough memory to compress a tile");
    uint32_t adler = GUINT32_TO_BE(isal_adler32(1, pixels, bytes));
    GString *zlib =
        g_string_sized_new(VF_ZLIB_HEADER_BYTES + count + VF_DEFLATE_END_BYTES + sizeof adler);
    g_string_append_len(zlib, VF_ZLIB_HEADER, VF_ZLIB_HEADER_BYTES);
    g_string_append_len(zlib, (const char *)blocks, (gssize)count);
    g_string_append_len(zlib, VF_DEFLATE_END, VF_DEFLATE_END_BYTES);
    g_string_append_len(zlib, (const char *)&adler, sizeof adler);
    *out = g_string_free_to_bytes(zlib);
    return VF_OK;
}

struct jpeg_work {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    unsigned char *bytes;
    unsigned long count;
};

static void escape(j_common_ptr jpeg)
{
    longjmp(((struct jpeg_work *)jpeg)->escape, 1);
}

/* Colour becomes YCbCr with both chroma axes halved, as the directory says. */
static bool compress_jpeg(struct jpeg_work *work, const tiff_coding *coding, JSAMPLE *pixels)
{
    j_compress_ptr jpeg = &work->jpeg;
    jpeg->err = jpeg_std_error(&work->errors);
    work->errors.error_exit = escape;
    if (setjmp(work->escape))
        return false;
    jpeg_create_compress(jpeg);
    jpeg_mem_dest(jpeg, &work->bytes, &work->count);
    jpeg->image_width = jpeg->image_height = TIFF_TILE;
    jpeg->input_components = coding->shape.components;
    jpeg->in_color_space = coding->shape.components == 3 ? JCS_RGB : JCS_GRAYSCALE;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, coding->quality, TRUE);
    jpeg->write_JFIF_header = FALSE;
    jpeg_start_compress(jpeg, TRUE);
    JSAMPROW rows[TIFF_TILE];
    for (size_t y = 0; y < TIFF_TILE; y++)
        rows[y] = pixels + y * TIFF_TILE * (size_t)coding->shape.components;
    jpeg_write_scanlines(jpeg, rows, TIFF_TILE);
    jpeg_finish_compress(jpeg);
    return true;
}

vf_status tiff_encode_tile(const tiff_coding *coding, void *pixels, GBytes **out, vf_error **err)
{
    size_t bytes = vf_voxel_bytes(&coding->shape) * TIFF_TILE * TIFF_TILE;
    if (tiff_coding_predicts(coding))
        predict(&coding->shape, pixels);
    if (coding->encoding == VF_ENCODING_GZIP)
        return deflate_tile(pixels, bytes, out, err);
    if (coding->encoding == VF_ENCODING_RAW) {
        *out = g_bytes_new(pixels, bytes);
        return VF_OK;
    }
    struct jpeg_work work = { 0 };
    bool done = compress_jpeg(&work, coding, pixels);
    jpeg_destroy_compress(&work.jpeg);
    if (!done)
        return vf_fail(err, VF_ENOMEM, "not enough memory to compress a tile");
    *out = g_bytes_new_with_free_func(work.bytes, work.count, free, work.bytes);
    return VF_OK;
}

/* The commonest of four pixels, or the first of those that tie. */
static inline void vote_row(const char *upper, const char *lower, size_t bytes, char *to)
{
    for (size_t x = 0; x < HALF; x++) {
        const char *a = upper + 2 * x * bytes, *b = a + bytes, *c = lower + 2 * x * bytes;
        const char *d = c + bytes, *winner = a;
        if (memcmp(a, b, bytes) != 0 && memcmp(a, c, bytes) != 0 && memcmp(a, d, bytes) != 0) {
            if (memcmp(b, c, bytes) == 0 || memcmp(b, d, bytes) == 0)
                winner = b;
            else if (memcmp(c, d, bytes) == 0)
                winner = c;
        }
        memcpy(to + x * bytes, winner, bytes);
    }
}

/* Ties go to the even value, or the levels would grow ever brighter. */
static inline void average_bytes(const uint8_t *restrict upper, const uint8_t *restrict lower,
                                 size_t step, uint8_t *restrict to)
{
    for (size_t x = 0; x < HALF; x++) {
        for (size_t c = 0, i = 2 * x * step; c < step; c++, i++) {
            unsigned sum = upper[i] + upper[i + step] + lower[i] + lower[i + step];
            to[x * step + c] = (uint8_t)((sum + 1 + (sum >> 2 & 1)) >> 2);
        }
    }
}

static void average_values(vf_type type, const void *upper, const void *lower, size_t step,
                           void *to)
{
    for (size_t x = 0; x < HALF; x++) {
        for (size_t c = 0, i = 2 * x * step; c < step; c++, i++) {
            double sum = vf_type_load(type, upper, i) + vf_type_load(type, upper, i + step) +
                         vf_type_load(type, lower, i) + vf_type_load(type, lower, i + step);
            vf_type_store(type, to, x * step + c, sum / 4);
        }
    }
}

void tiff_halve_tile(const tiff_coding *coding, const void *pixels, void *quarter)
{
    const vf_shape *shape = &coding->shape;
    size_t bytes = vf_voxel_bytes(shape), row = bytes * TIFF_TILE;
    for (size_t y = 0; y < HALF; y++) {
        const void *upper = (const char *)pixels + 2 * y * row, *lower = (const char *)upper + row;
        void *to = (char *)quarter + y * row;
        /* The usual sizes are spelled out, so that their loops are compiled for them. */
        if (coding->votes && bytes == 1)
            vote_row(upper, lower, 1, to);
        else if (coding->votes)
            vote_row(upper, lower, bytes, to);
        else if (shape->type == VF_U8 && bytes == 3)
            average_bytes(upper, lower, 3, to);
        else if (shape->type == VF_U8)
            average_bytes(upper, lower, bytes, to);
        else
            average_values(shape->type, upper, lower, (size_t)shape->components, to);
    }
}
