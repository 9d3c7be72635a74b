#include "io/formats/dicom/pixels/samples.h"

#include "io/formats/dicom/objects/layout.h"
#include "io/formats/dicom/pixels/colour.h"
#include "io/formats/dicom/pixels/decoders.h"

#include <string.h>

static void reverse_each(uint8_t *bytes, size_t size, size_t unit)
{
    for (size_t at = 0; at + unit <= size; at += unit) {
        for (size_t low = at, high = at + unit - 1; low < high; low++, high--) {
            uint8_t byte = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = byte;
        }
    }
}

/* Where sample `index` of the interleaved frame lies among the cells of the file. */
static size_t stored_index(const dicom_layout *layout, size_t index)
{
    size_t pixel = index / layout->samples, component = index % layout->samples;
    if (layout->colour == DICOM_YBR_422) /* Y Y Cb Cr */
        return pixel / 2 * 4 + (component == 0 ? pixel % 2 : component + 1);
    return layout->planar ? component * layout->rows * layout->columns + pixel : index;
}

static void rearrange(const dicom_layout *layout, const uint8_t *stored, size_t first_bit,
                      dicom_samples *samples)
{
    const size_t count = dicom_sample_count(layout), cell = samples->cell_bytes;
    for (size_t i = 0; i < count; i++)
        memcpy(samples->bytes + i * cell, stored + first_bit / 8 + stored_index(layout, i) * cell,
               cell);
}

/* Eight at a time, for which both buffers have spare bytes. */
static void unpack_bits(const uint8_t *stored, size_t first_bit, size_t count, uint8_t *cells)
{
    const uint64_t each_byte = UINT64_C(0x0101010101010101), own_bit = UINT64_C(0x8040201008040201);
    stored += first_bit / 8;
    for (size_t i = 0; i < count; i += 8, stored++) {
        const uint8_t bits = (stored[0] | stored[1] << 8) >> first_bit % 8;
        const uint64_t spread = ((bits * each_byte & own_bit) + 0x7F * each_byte) >> 7 & each_byte;
        memcpy(cells + i, &(uint64_t){ GUINT64_TO_LE(spread) }, sizeof spread);
    }
}

/* Frames follow each other without padding, but early writers started each at a whole byte. */
static size_t bits_to_next_frame(const dicom_layout *layout, size_t held_bytes)
{
    const size_t bits = dicom_frame_bits(layout), padded = (bits + 7) / 8 * 8;
    const size_t even_bytes = (bits * layout->frames + 15) / 16 * 2;
    return held_bytes > even_bytes && held_bytes / 2 == (padded / 8 * layout->frames + 1) / 2 &&
                   held_bytes % 2 == 0
               ? padded
               : bits;
}

static vf_status read_native(const dicom_instance *instance, int frame, dicom_samples *samples,
                             vf_error **err)
{
    const dicom_layout *layout = &instance->layout;
    const dicom_extent *extent = &g_array_index(layout->data.extents, dicom_extent, 0);
    /* A frame may start within a byte or a word. */
    size_t unit = MAX(samples->cell_bytes, layout->data.big_endian && layout->data.words ? 2 : 1);
    size_t bits = dicom_frame_bits(layout), unit_bits = 8 * unit;
    size_t start = frame * bits_to_next_frame(layout, extent->size);
    size_t skip = start / unit_bits * unit, first_bit = start % unit_bits;
    size_t size = MIN((first_bit + bits + unit_bits - 1) / unit_bits * unit, extent->size - skip);

    g_autofree uint8_t *stored = NULL;
    VF_TRY(dicom_allocate_bytes(size, &stored, err));
    VF_TRY(dicom_read_extent(instance->path, extent, skip, size, stored, err));
    if (layout->data.big_endian)
        reverse_each(stored, size, unit);

    if (first_bit == 0 && layout->bits_allocated > 1 && !layout->planar &&
        layout->colour != DICOM_YBR_422) {
        samples->bytes = g_steal_pointer(&stored);
        return VF_OK;
    }
    VF_TRY(dicom_samples_allocate(layout, samples->cell_bytes, samples, err));
    if (layout->bits_allocated == 1)
        unpack_bits(stored, first_bit, dicom_sample_count(layout), samples->bytes);
    else
        rearrange(layout, stored, first_bit, samples);
    return VF_OK;
}

static vf_status read_compressed(const dicom_instance *instance, int frame, int threads,
                                 dicom_samples *samples, vf_error **err)
{
    const dicom_layout *layout = &instance->layout;
    const dicom_extent *fragments = &g_array_index(layout->data.extents, dicom_extent, 0);
    const guint *range = &g_array_index(layout->first_fragments, guint, frame);
    size_t size = 0;
    for (guint i = range[0]; i < range[1]; i++)
        size += fragments[i].size;

    g_autofree uint8_t *bytes = NULL;
    VF_TRY(dicom_allocate_bytes(size, &bytes, err));
    dicom_stream stream = { .bytes = bytes };
    for (guint i = range[0]; i < range[1]; stream.size += fragments[i++].size)
        VF_TRY(dicom_read_extent(instance->path, &fragments[i], 0, fragments[i].size,
                                 bytes + stream.size, err));

    if (layout->codec == DICOM_RLE)
        return dicom_decode_rle(layout, stream, samples, err);
    samples->low_bit = 0;
    if (layout->codec == DICOM_JPEG)
        return dicom_decode_jpeg(layout, stream, samples, err);
    return dicom_decode_jpeg_2000(layout, stream, threads, samples, err);
}

vf_status dicom_samples_read(const dicom_instance *instance, int frame, int threads,
                             dicom_samples *samples, vf_error **err)
{
    const dicom_layout *layout = &instance->layout;
    *samples = (dicom_samples){
        .cell_bytes = (layout->bits_allocated + 7) / 8,
        .low_bit = layout->high_bit + 1 - layout->bits_stored,
        .bits = layout->bits_stored,
        .ybr = layout->colour == DICOM_YBR || layout->colour == DICOM_YBR_422,
    };
    VF_TRY(layout->codec == DICOM_NATIVE ? read_native(instance, frame, samples, err)
                                         : read_compressed(instance, frame, threads, samples, err));
    if (samples->ybr)
        dicom_ybr_to_rgb(samples, (size_t)layout->rows * layout->columns);
    return VF_OK;
}
