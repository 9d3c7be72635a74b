/*
 * RLE (PS3.5 annex G): a PackBits segment for each byte of each component, high bytes first.
 * DCMTK's decoder takes the code 128, which means "do nothing", for a run of 129 bytes, and so
 * gives wrong pixels without an error.
 */
#include "io/formats/dicom/dataset/bytes.h"
#include "io/formats/dicom/pixels/decoders.h"

enum { HEADER_BYTES = 64, MOST_SEGMENTS = 15, NO_OPERATION = 128 };

/* Writes `count` bytes, `stride` apart. False if the segment ends early. */
static bool unpack(const uint8_t *at, const uint8_t *end, uint8_t *out, size_t stride, size_t count)
{
    size_t done = 0;
    while (done < count && end - at >= 2) {
        unsigned code = *at++;
        if (code == NO_OPERATION)
            continue;
        bool literal = code < NO_OPERATION;
        size_t run = MIN(literal ? code + 1 : 257 - code, count - done);
        if (literal && run > (size_t)(end - at))
            return false;
        for (size_t i = 0; i < run; i++)
            out[done++ * stride] = at[literal ? i : 0];
        at += literal ? run : 1;
    }
    return done == count;
}

vf_status dicom_decode_rle(const dicom_layout *layout, dicom_stream stream, dicom_samples *samples,
                           vf_error **err)
{
    const size_t cell = samples->cell_bytes, segments = cell * layout->samples;
    bool sound = stream.size >= HEADER_BYTES && segments <= MOST_SEGMENTS &&
                 little_endian_32(stream.bytes) == segments;
    if (sound)
        VF_TRY(dicom_samples_allocate(layout, samples->cell_bytes, samples, err));

    for (size_t i = 0; sound && i < segments; i++) {
        const uint8_t *offsets = stream.bytes + 4 * (i + 1);
        size_t start = little_endian_32(offsets);
        size_t end = i + 1 < segments ? little_endian_32(offsets + 4) : stream.size;
        uint8_t *first = samples->bytes + i / cell * cell + (cell - 1 - i % cell);
        sound = start >= HEADER_BYTES && start <= end && end <= stream.size &&
                unpack(stream.bytes + start, stream.bytes + end, first, segments,
                       (size_t)layout->rows * layout->columns);
    }
    return sound ? VF_OK : vf_fail(err, VF_EFORMAT, "its RLE data are truncated or damaged");
}
