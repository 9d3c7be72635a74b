/* The tags of a pyramid. libtiff writes one page after another, but the levels grow together. */
#include "io/formats/tiff/page.h"
#include "io/formats/tiff/pyramid.h"

#include <math.h>
#include <string.h>

enum { MOST_BYTES_BESIDE_TILE_LISTS = 1 << 20 };

/* A directory in the making. Values that do not fit an entry go before it. */
struct directory {
    size_t word; /* the bytes of an offset: 8 in BigTIFF, else 4 */
    uint64_t start;
    GByteArray *values, *entries;
    uint64_t count;
};

static void append_number(GByteArray *bytes, uint64_t value, size_t size)
{
    value = GUINT64_TO_LE(value);
    g_byte_array_append(bytes, (const guint8 *)&value, (guint)size);
}

/* Tags must be added in rising order. A rational is two numbers. */
static void add_list(struct directory *d, int tag, TIFFDataType type, const uint64_t *numbers,
                     size_t count)
{
    size_t parts = type == TIFF_RATIONAL ? 2 : 1, size = (size_t)TIFFDataWidth(type) / parts;
    append_number(d->entries, (uint64_t)tag, 2);
    append_number(d->entries, type, 2);
    append_number(d->entries, count / parts, d->word);
    bool fits = count * size <= d->word;
    if (!fits)
        append_number(d->entries, d->start + d->values->len, d->word);
    for (size_t i = 0; i < count; i++)
        append_number(fits ? d->entries : d->values, numbers[i], size);
    append_number(fits ? d->entries : d->values, 0,
                  fits ? d->word - count * size : count * size % 2);
    d->count++;
}

static void add_same(struct directory *d, int tag, TIFFDataType type, int64_t number, int count)
{
    g_autofree uint64_t *numbers = g_new(uint64_t, count);
    for (int i = 0; i < count; i++)
        numbers[i] = (uint64_t)number;
    add_list(d, tag, type, numbers, (size_t)count);
}

static void add_text(struct directory *d, int tag, const char *text)
{
    size_t count = strlen(text) + 1;
    g_autofree uint64_t *letters = g_new(uint64_t, count);
    for (size_t i = 0; i < count; i++)
        letters[i] = (uint8_t)text[i];
    add_list(d, tag, TIFF_ASCII, letters, count);
}

static void add_resolution(struct directory *d, int tag, double spacing)
{
    double per_cm = 10 / spacing, scale = CLAMP(exp2(floor(log2(INT32_MAX / per_cm))), 1, 1 << 30);
    uint64_t fraction[] = { (uint64_t)CLAMP(round(per_cm * scale), 1, UINT32_MAX),
                            (uint64_t)scale };
    add_list(d, tag, TIFF_RATIONAL, fraction, 2);
}

static void add_tags(struct directory *d, const tiff_coding *coding, const tiff_level *level,
                     int index)
{
    static const int compressions[] = { [VF_ENCODING_RAW] = COMPRESSION_NONE,
                                        [VF_ENCODING_GZIP] = COMPRESSION_ADOBE_DEFLATE,
                                        [VF_ENCODING_JPEG] = COMPRESSION_JPEG };
    const vf_shape *shape = &coding->shape;
    int samples = shape->components;
    bool colour = samples == 3 || samples == 4;
    bool chroma = colour && coding->encoding == VF_ENCODING_JPEG;
    size_t tiles = (size_t)(level->tiles[0] * level->tiles[1]);
    g_autofree char *text = index == 0 ? tiff_pyramid_text(shape, coding->label_set) : NULL;

    add_same(d, TIFFTAG_SUBFILETYPE, TIFF_LONG, index ? FILETYPE_REDUCEDIMAGE : 0, 1);
    add_same(d, TIFFTAG_IMAGEWIDTH, TIFF_LONG, level->size[0], 1);
    add_same(d, TIFFTAG_IMAGELENGTH, TIFF_LONG, level->size[1], 1);
    add_same(d, TIFFTAG_BITSPERSAMPLE, TIFF_SHORT, 8 * (int64_t)vf_type_size(shape->type), samples);
    add_same(d, TIFFTAG_COMPRESSION, TIFF_SHORT, compressions[coding->encoding], 1);
    int model = colour ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    add_same(d, TIFFTAG_PHOTOMETRIC, TIFF_SHORT, chroma ? PHOTOMETRIC_YCBCR : model, 1);
    if (text)
        add_text(d, TIFFTAG_IMAGEDESCRIPTION, text);
    add_same(d, TIFFTAG_SAMPLESPERPIXEL, TIFF_SHORT, samples, 1);
    add_resolution(d, TIFFTAG_XRESOLUTION, ldexp(shape->grid.spacing[0], index));
    add_resolution(d, TIFFTAG_YRESOLUTION, ldexp(shape->grid.spacing[1], index));
    add_same(d, TIFFTAG_PLANARCONFIG, TIFF_SHORT, PLANARCONFIG_CONTIG, 1);
    add_same(d, TIFFTAG_RESOLUTIONUNIT, TIFF_SHORT, RESUNIT_CENTIMETER, 1);
    if (tiff_coding_predicts(coding))
        add_same(d, TIFFTAG_PREDICTOR, TIFF_SHORT, PREDICTOR_HORIZONTAL, 1);
    add_same(d, TIFFTAG_TILEWIDTH, TIFF_SHORT, TIFF_TILE, 1);
    add_same(d, TIFFTAG_TILELENGTH, TIFF_SHORT, TIFF_TILE, 1);
    add_list(d, TIFFTAG_TILEOFFSETS, d->word == 8 ? TIFF_LONG8 : TIFF_LONG, level->offsets, tiles);
    add_list(d, TIFFTAG_TILEBYTECOUNTS, TIFF_LONG, level->byte_counts, tiles);
    if (samples != 1 && samples != 3)
        add_same(d, TIFFTAG_EXTRASAMPLES, TIFF_SHORT,
                 colour ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_UNSPECIFIED,
                 colour ? 1 : samples - 1);
    add_same(d, TIFFTAG_SAMPLEFORMAT, TIFF_SHORT, tiff_sample_format(shape->type), samples);
    if (chroma) {
        static const uint64_t full_range[] = { 0, 1, 255, 1, 128, 1, 255, 1, 128, 1, 255, 1 };
        add_same(d, TIFFTAG_YCBCRSUBSAMPLING, TIFF_SHORT, 2, 2);
        add_list(d, TIFFTAG_REFERENCEBLACKWHITE, TIFF_RATIONAL, full_range,
                 G_N_ELEMENTS(full_range));
    }
}

vf_status tiff_write_directories(vf_output_file *file, const tiff_coding *coding,
                                 const tiff_level *levels, int count, vf_error **err)
{
    /* Not every program reads BigTIFF, so it is only for what 32-bit offsets cannot reach. */
    uint64_t start = vf_output_file_size(file), most = start + MOST_BYTES_BESIDE_TILE_LISTS;
    for (int index = 0; index < count; index++)
        most += 2 * sizeof(uint32_t) * (uint64_t)(levels[index].tiles[0] * levels[index].tiles[1]);
    bool big = most > UINT32_MAX;
    size_t word = big ? 8 : 4;

    g_autoptr(GByteArray) tail = g_byte_array_new();
    append_number(tail, 0, start % 2);
    uint64_t link = 0; /* where the directory of the level below lies */
    /* The first comes last, so that each knows where its successor is. */
    for (int index = count - 1; index >= 0; index--) {
        g_autoptr(GByteArray) entries = g_byte_array_new();
        struct directory d = { word, start, tail, entries };
        add_tags(&d, coding, &levels[index], index);
        append_number(entries, link, word);
        link = start + tail->len;
        append_number(tail, d.count, big ? 8 : 2);
        g_byte_array_append(tail, entries->data, entries->len);
    }
    VF_TRY(vf_output_file_append(file, tail->data, tail->len, err));

    g_autoptr(GByteArray) header = g_byte_array_new();
    append_number(header, TIFF_LITTLEENDIAN, 2);
    append_number(header, big ? TIFF_VERSION_BIG : TIFF_VERSION_CLASSIC, 2);
    if (big)
        append_number(header, word, 4);
    append_number(header, link, word);
    return vf_output_file_write_at(file, 0, header->data, header->len, err);
}
