/* JPEG and JPEG-LS. DCMTK decodes; the markers that say what comes out are read here. */
#include "io/formats/dicom/dataset/bytes.h"
#include "io/formats/dicom/pixels/decoders.h"
#include "io/formats/dicom/pixels/jpeg_decoders.h"

#include <string.h>

enum {
    MARKER = 0xFF,
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    LOSSLESS_FRAME = 0xC3,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    JFIF = 0xE0,
    ADOBE = 0xEE,
    JPEG_LS_FRAME = 0xF7,
};

struct markers {
    dicom_jpeg_header header;
    bool lossy;
    bool says_rgb, says_ybr;
};

static void read_segment(int marker, const uint8_t *body, size_t size, struct markers *found)
{
    if (((marker >= BASELINE_FRAME && marker <= LOSSLESS_FRAME) || marker == JPEG_LS_FRAME) &&
        size >= 6) {
        found->header = (dicom_jpeg_header){
            .jpeg_ls = marker == JPEG_LS_FRAME,
            .precision = body[0],
            .rows = big_endian_16(body + 1),
            .columns = big_endian_16(body + 3),
            .components = body[5],
        };
        found->lossy = marker <= PROGRESSIVE_FRAME;
        found->says_rgb |= size >= 15 && body[6] == 'R' && body[9] == 'G' && body[12] == 'B';
    } else if (marker == JFIF && size >= 4 && memcmp(body, "JFIF", 4) == 0) {
        found->says_ybr = true;
    } else if (marker == ADOBE && size >= 12 && memcmp(body, "Adobe", 5) == 0) {
        found->says_rgb |= body[11] == 0;
        found->says_ybr |= body[11] == 1;
    }
}

static bool read_markers(dicom_stream stream, struct markers *found)
{
    size_t at = 2;
    while (at + 4 <= stream.size) {
        int marker = stream.bytes[at + 1];
        if (stream.bytes[at] != MARKER || marker == MARKER) {
            at++;
            continue;
        }
        size_t length = big_endian_16(stream.bytes + at + 2);
        if (length < 2 || at + 2 + length > stream.size)
            return false;
        if (marker == START_OF_SCAN)
            return found->header.precision >= 2 && found->header.precision <= 16;
        read_segment(marker, stream.bytes + at + 4, length - 2, found);
        at += 2 + length;
    }
    return false;
}

vf_status dicom_decode_jpeg(const dicom_layout *layout, dicom_stream stream, dicom_samples *samples,
                            vf_error **err)
{
    static const uint8_t end[] = { MARKER, END_OF_IMAGE };
    struct markers found = { 0 };
    const dicom_jpeg_header *header = &found.header;
    if (!read_markers(stream, &found) || !memmem(stream.bytes, stream.size, end, sizeof end))
        return vf_fail(err, VF_EFORMAT, "its JPEG data are truncated or damaged");
    VF_TRY(dicom_check_stream(layout, header->columns, header->rows, header->components,
                              header->precision, err));

    /* Lossy coding can overshoot Bits Stored; dropping the top bits would turn white to black. */
    samples->bits = found.lossy && !layout->is_signed ? header->precision
                                                      : MIN(header->precision, samples->bits);
    /* PS3.5 8.2.1 leaves colour to the header. It is often wrong, so markers win, as in pydicom. */
    if (found.lossy && header->components == 3 && (found.says_rgb || found.says_ybr))
        samples->ybr = !found.says_rgb;

    VF_TRY(dicom_samples_allocate(layout, header->precision > 8 ? 2 : 1, samples, err));
    size_t size = dicom_sample_count(layout) * samples->cell_bytes;
    if (size >= UINT32_MAX || stream.size >= UINT32_MAX)
        return vf_fail(err, VF_EFORMAT, "JPEG frames of 4 GiB or more are not supported");
    return dicom_decompress_jpeg(header, stream.bytes, stream.size, samples->bytes, size + size % 2,
                                 err);
}
