#include "io/formats/dicom/objects/layout.h"

#include "core/base/file_limits.h"
#include "io/files/input_file.h"

#include <string.h>

#define COMPRESSED "1.2.840.10008.1.2.4."

dicom_tag dicom_pixels_tag(dicom_item *dataset)
{
    static const dicom_tag tags[] = { TAG_PIXEL_DATA, TAG_FLOAT_PIXEL_DATA,
                                      TAG_DOUBLE_FLOAT_PIXEL_DATA };
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
        if (dicom_has(dataset, tags[i]))
            return tags[i];
    return 0;
}

/* A value that is no number or out of range gives -1, which every check refuses. */
static int read_count(dicom_item *dataset, dicom_tag tag, int fallback, int most)
{
    g_autofree char *stated = dicom_text(dataset, tag);
    double value = stated ? dicom_number(dataset, tag, -1) : fallback;
    return value >= 0 && value <= most ? (int)value : -1;
}

static vf_status read_sizes(dicom_item *dataset, dicom_layout *layout, vf_error **err)
{
    layout->rows = read_count(dataset, TAG_ROWS, 0, UINT16_MAX);
    layout->columns = read_count(dataset, TAG_COLUMNS, 0, UINT16_MAX);
    if (dicom_number(dataset, TAG_NUMBER_OF_FRAMES, 1) > VF_MOST_DICOM_FRAMES)
        return vf_fail(err, VF_EFORMAT, "it claims more than the limit of %d frames",
                       VF_MOST_DICOM_FRAMES);
    layout->frames = read_count(dataset, TAG_NUMBER_OF_FRAMES, 1, VF_MOST_DICOM_FRAMES);
    layout->frames += layout->frames == 0;
    if (layout->rows < 1 || layout->columns < 1 || layout->frames < 1)
        return vf_fail(err, VF_EFORMAT, "its Rows, Columns or Number of Frames is not usable");

    int allocated = layout->bits_allocated = read_count(dataset, TAG_BITS_ALLOCATED, 0, 64);
    int stored = layout->bits_stored = read_count(dataset, TAG_BITS_STORED, allocated, allocated);
    layout->high_bit = read_count(dataset, TAG_HIGH_BIT, stored - 1, allocated - 1);
    layout->high_bit = MAX(layout->high_bit, stored - 1);
    layout->is_signed = dicom_number(dataset, TAG_PIXEL_REPRESENTATION, 0) == 1;

    dicom_tag tag = dicom_pixels_tag(dataset);
    layout->is_float = tag != TAG_PIXEL_DATA;
    bool known = layout->is_float
                     ? allocated == (tag == TAG_FLOAT_PIXEL_DATA ? 32 : 64)
                     : allocated == 1 || allocated == 8 || allocated == 16 || allocated == 32;
    if (!known || stored < 1)
        return vf_fail(err, VF_EFORMAT, "samples of %d bits stored in %d are not supported", stored,
                       allocated);
    return VF_OK;
}

static vf_status read_colour(dicom_item *dataset, dicom_layout *layout, vf_error **err)
{
    /* The JPEG 2000 decoder undoes RCT and ICT. */
    static const struct {
        const char *name;
        dicom_colour colour;
        int samples;
    } models[] = {
        { "MONOCHROME2", DICOM_GREY, 1 },      { "MONOCHROME1", DICOM_GREY_INVERTED, 1 },
        { "PALETTE COLOR", DICOM_PALETTE, 1 }, { "RGB", DICOM_RGB, 3 },
        { "YBR_RCT", DICOM_RGB, 3 },           { "YBR_ICT", DICOM_RGB, 3 },
        { "YBR_FULL", DICOM_YBR, 3 },          { "YBR_FULL_422", DICOM_YBR_422, 3 },
    };
    g_autofree char *stated = dicom_printable(dataset, TAG_PHOTOMETRIC_INTERPRETATION);
    const char *name = *stated ? stated : models[0].name;
    layout->samples = read_count(dataset, TAG_SAMPLES_PER_PIXEL, 1, UINT16_MAX);
    layout->planar = layout->samples > 1 && dicom_number(dataset, TAG_PLANAR_CONFIGURATION, 0) == 1;
    bool whole_bytes = !layout->is_float && layout->bits_allocated >= 8;

    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        dicom_colour colour = layout->colour = models[i].colour;
        bool grey = colour == DICOM_GREY || colour == DICOM_GREY_INVERTED;
        if (strcmp(name, models[i].name) != 0 || layout->samples != models[i].samples ||
            !(grey || whole_bytes))
            continue;
        if (colour == DICOM_PALETTE)
            return dicom_palette_read(dataset, layout->is_signed, &layout->palette, err);
        return VF_OK;
    }
    return vf_fail(err, VF_EFORMAT,
                   "the colour model %s with %d samples of %d bits is not supported", name,
                   layout->samples, layout->bits_allocated);
}

static vf_status choose_codec(dicom_file *file, dicom_layout *layout, vf_error **err)
{
    static const struct {
        const char *uid;
        dicom_codec codec;
    } syntaxes[] = {
        { "1.2.840.10008.1.2.5", DICOM_RLE },  { COMPRESSED "50", DICOM_JPEG },
        { COMPRESSED "51", DICOM_JPEG },       { COMPRESSED "53", DICOM_JPEG },
        { COMPRESSED "55", DICOM_JPEG },       { COMPRESSED "57", DICOM_JPEG },
        { COMPRESSED "70", DICOM_JPEG },       { COMPRESSED "80", DICOM_JPEG },
        { COMPRESSED "81", DICOM_JPEG },       { COMPRESSED "90", DICOM_JPEG_2000 },
        { COMPRESSED "91", DICOM_JPEG_2000 },  { COMPRESSED "201", DICOM_JPEG_2000 },
        { COMPRESSED "202", DICOM_JPEG_2000 }, { COMPRESSED "203", DICOM_JPEG_2000 },
    };
    g_autofree char *uid = dicom_printable(dicom_file_meta(file), TAG_TRANSFER_SYNTAX_UID);
    for (size_t i = 0; i < G_N_ELEMENTS(syntaxes); i++) {
        if (strcmp(uid, syntaxes[i].uid) == 0 &&
            (layout->bits_allocated > 1 || syntaxes[i].codec == DICOM_JPEG_2000)) {
            layout->codec = syntaxes[i].codec;
            return VF_OK;
        }
    }
    return vf_fail(err, VF_EFORMAT, "%d-bit samples in the transfer syntax '%s' are not supported",
                   layout->bits_allocated, dicom_uid_name(uid));
}

static bool starts_a_frame(const char *path, const dicom_extent *fragment)
{
    uint8_t start[4];
    return fragment->size >= sizeof start &&
           dicom_read_extent(path, fragment, 0, sizeof start, start, NULL) == VF_OK &&
           (memcmp(start, "\xFF\xD8\xFF", 3) == 0 || memcmp(start, "\xFF\x4F\xFF\x51", 4) == 0);
}

/* The offset table is optional and often wrong, so frames are told apart by their first marker. */
static vf_status group_fragments(const char *path, dicom_layout *layout, vf_error **err)
{
    const GArray *fragments = layout->data.extents;
    const guint frames = layout->frames;
    layout->first_fragments = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < fragments->len; i++)
        if (i == 0 || fragments->len == frames ||
            (frames > 1 && starts_a_frame(path, &g_array_index(fragments, dicom_extent, i))))
            g_array_append_val(layout->first_fragments, i);
    if (layout->first_fragments->len != frames)
        return vf_fail(err, VF_EFORMAT, "it states %u frames but holds %u", frames,
                       layout->first_fragments->len);
    g_array_append_val(layout->first_fragments, fragments->len);
    return VF_OK;
}

size_t dicom_frame_bits(const dicom_layout *layout)
{
    size_t samples = layout->colour == DICOM_YBR_422 ? 2 : layout->samples;
    return (size_t)layout->rows * layout->columns * samples * layout->bits_allocated;
}

static vf_status check_native_size(dicom_layout *layout, vf_error **err)
{
    size_t held = g_array_index(layout->data.extents, dicom_extent, 0).size;
    size_t needed = (dicom_frame_bits(layout) * layout->frames + 7) / 8;
    /* Decompressing tools often leave the 422 of a JPEG in the header of full-size samples. */
    if (layout->colour == DICOM_YBR_422 && held >= needed / 2 * 3)
        layout->colour = DICOM_YBR;
    if (layout->colour == DICOM_YBR_422 && (layout->columns % 2 != 0 || layout->planar))
        return vf_fail(err, VF_EFORMAT, "YBR_FULL_422 needs interleaved pairs of pixels");
    if (held < needed)
        return vf_fail(err, VF_EFORMAT, "its pixel data are truncated: %zu of %zu bytes", held,
                       needed);
    return VF_OK;
}

static vf_status check_packed_size(const dicom_layout *layout, vf_error **err)
{
    uint64_t held = 0;
    for (guint i = 0; i < layout->data.extents->len; i++)
        held += g_array_index(layout->data.extents, dicom_extent, i).size;
    return vf_check_packing("it", (double)dicom_frame_bits(layout) / 8 * layout->frames, held, err);
}

vf_status dicom_layout_read(dicom_file *file, const char *path, dicom_layout *layout,
                            vf_error **err)
{
    dicom_item *dataset = dicom_file_dataset(file);
    VF_TRY(read_sizes(dataset, layout, err));
    VF_TRY(read_colour(dataset, layout, err));
    VF_TRY(dicom_locate_pixels(file, dicom_pixels_tag(dataset), &layout->data, err));
    /* A folder of gzipped slices should not lie in memory. Many frames would each start over. */
    if (dicom_file_is_gzipped(file) && !layout->data.encapsulated && layout->frames == 1) {
        dicom_extent *extent = &g_array_index(layout->data.extents, dicom_extent, 0);
        g_clear_pointer(&extent->loaded, g_free);
        extent->is_gzipped = true;
    }
    if (!layout->data.encapsulated)
        return check_native_size(layout, err);
    if (layout->colour == DICOM_YBR_422)
        layout->colour = DICOM_YBR; /* decoders give samples of full size */
    VF_TRY(choose_codec(file, layout, err));
    VF_TRY(check_packed_size(layout, err));
    return group_fragments(path, layout, err);
}

void dicom_layout_clear(dicom_layout *layout)
{
    g_free(layout->palette);
    if (layout->data.extents)
        g_array_unref(layout->data.extents);
    if (layout->first_fragments)
        g_array_unref(layout->first_fragments);
}

static vf_status unpack_again(const char *path, size_t skip, size_t size, uint8_t *bytes,
                              vf_error **err)
{
    VF_AUTO(dicom_file) file = dicom_file_new();
    VF_TRY(dicom_file_load(file, path, err));
    const dicom_tag tag = dicom_pixels_tag(dicom_file_dataset(file));
    dicom_pixel_data data = { 0 };
    vf_status status = tag ? dicom_locate_pixels(file, tag, &data, err) : VF_OK;
    g_autoptr(GArray) extents = data.extents;
    VF_TRY(status);
    const dicom_extent *extent =
        extents && extents->len ? &g_array_index(extents, dicom_extent, 0) : NULL;
    if (!extent || !extent->loaded || extent->size < skip + size)
        return vf_fail(err, VF_EFORMAT, "it has changed while it was read");
    memcpy(bytes, extent->loaded + skip, size);
    return VF_OK;
}

vf_status dicom_read_extent(const char *path, const dicom_extent *extent, size_t skip, size_t size,
                            uint8_t *bytes, vf_error **err)
{
    if (extent->is_gzipped)
        return unpack_again(path, skip, size, bytes, err);
    if (extent->loaded) {
        memcpy(bytes, extent->loaded + skip, size);
        return VF_OK;
    }
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    return vf_input_file_read(file, (uint64_t)extent->offset + skip, bytes, size, err);
}
