#include "io/formats/dicom/objects/palette.h"

#include "io/formats/dicom/dataset/attributes.h"

#include <math.h>

enum { MOST_ENTRIES = 1 << 16 };
enum { DISCRETE_SEGMENT, LINEAR_SEGMENT, INDIRECT_SEGMENT };

struct table {
    const uint8_t *bytes;
    size_t count; /* of units */
    size_t unit;  /* 1 or 2 bytes */
};

struct channel {
    uint16_t *entries;
    size_t filled, count;
};

static unsigned unit_at(const struct table *table, size_t index)
{
    const uint8_t *at = table->bytes + index * table->unit;
    return table->unit == 1 ? at[0] : at[0] | at[1] << 8;
}

/* Expands the discrete or linear segment at *at and steps over it (PS3.3 C.7.9.2). */
static bool expand_segment(const struct table *table, size_t *at, struct channel *channel)
{
    if (*at + 2 >= table->count)
        return false;
    unsigned kind = unit_at(table, *at), length = unit_at(table, *at + 1);
    size_t values = *at + 2;
    *at = values + (kind == DISCRETE_SEGMENT ? length : 1);
    if (kind > LINEAR_SEGMENT || *at > table->count || length == 0 ||
        (kind == LINEAR_SEGMENT && channel->filled == 0))
        return false;

    double from = channel->filled ? channel->entries[channel->filled - 1] : 0;
    double step = (unit_at(table, values) - from) / length;
    for (size_t i = 0; i < length && channel->filled < channel->count; i++)
        channel->entries[channel->filled++] = kind == DISCRETE_SEGMENT
                                                  ? unit_at(table, values + i)
                                                  : (uint16_t)lrint(from + step * (double)(i + 1));
    return true;
}

/* An indirect segment repeats a number of earlier ones, which it names by a 32-bit byte offset. */
static bool repeat_segments(const struct table *table, size_t *at, struct channel *channel)
{
    size_t start = *at, offset_units = 4 / table->unit, offset = 0;
    *at += 2 + offset_units;
    if (*at > table->count)
        return false;
    for (size_t i = 0; i < offset_units; i++)
        offset |= (size_t)unit_at(table, start + 2 + i) << (8 * table->unit * i);
    offset /= table->unit;
    for (unsigned i = unit_at(table, start + 1); i > 0; i--)
        if (!expand_segment(table, &offset, channel))
            return false;
    return true;
}

static void read_segmented(const struct table *table, struct channel *channel)
{
    bool sound = true;
    for (size_t at = 0; sound && at < table->count && channel->filled < channel->count;)
        sound = unit_at(table, at) == INDIRECT_SEGMENT ? repeat_segments(table, &at, channel)
                                                       : expand_segment(table, &at, channel);
}

static void read_channel(dicom_item *dataset, int colour, int bits, struct channel *channel)
{
    size_t size = 0;
    struct table table = { .bytes = dicom_bytes(dataset, TAG_RED_PALETTE_DATA + colour, &size) };
    if (table.bytes) {
        /* Entries of 8 bits are found both packed and one to a word. */
        table.unit = bits == 8 && size < 2 * channel->count ? 1 : 2;
        for (; channel->filled < MIN(channel->count, size / table.unit); channel->filled++)
            channel->entries[channel->filled] = unit_at(&table, channel->filled);
        return;
    }
    table.bytes = dicom_bytes(dataset, TAG_SEGMENTED_RED_PALETTE_DATA + colour, &size);
    table.unit = bits == 8 ? 1 : 2;
    table.count = size / table.unit;
    read_segmented(&table, channel);
}

vf_status dicom_palette_read(dicom_item *dataset, bool is_signed, dicom_palette **palette,
                             vf_error **err)
{
    double descriptor[3];
    if (!dicom_numbers(dataset, TAG_RED_PALETTE_DESCRIPTOR, descriptor, 3))
        return vf_fail(err, VF_EFORMAT, "its palette is missing");
    /* The descriptor is read as US or SS, whatever each of its three values means. */
    uint16_t stated_count = lrint(descriptor[0]), first = lrint(descriptor[1]);
    size_t count = stated_count ? stated_count : MOST_ENTRIES;

    g_autofree uint16_t *entries = g_new0(uint16_t, 3 * count);
    for (int colour = 0; colour < 3; colour++) {
        struct channel channel = { .entries = entries + colour * count, .count = count };
        read_channel(dataset, colour, descriptor[2] == 8 ? 8 : 16, &channel);
        if (channel.filled < count)
            return vf_fail(err, VF_EFORMAT, "its palette is damaged");
    }

    /* Writers disagree on which byte of a word holds 8-bit colour, whatever the descriptor says. */
    int shift = 0;
    for (size_t i = 0; i < 3 * count; i++)
        shift = entries[i] > UINT8_MAX ? 8 : shift;

    *palette = g_malloc(sizeof **palette + 3 * count);
    (*palette)->first = is_signed ? (int16_t)first : first;
    (*palette)->count = (int)count;
    for (size_t i = 0; i < 3 * count; i++)
        (*palette)->rgb[i % count][i / count] = entries[i] >> shift;
    return VF_OK;
}
