#include "io/formats/dicom/mr/encoding.h"

#include "io/formats/dicom/dataset/bytes.h"
#include "io/formats/dicom/mr/mr_tags.h"
#include "io/formats/dicom/mr/vendor.h"

#include <math.h>

static const char SIEMENS_HEADER[] = "SIEMENS MR HEADER", SIEMENS_XA[] = "SIEMENS MR SDI 02";

/* Siemens' XA software has its private attributes in each frame's group, or else at the top. */
static double xa_number(const dicom_frame_scope *scope, unsigned element, dicom_storage_kind kind)
{
    const dicom_tag group = dicom_private_tag(scope->own_groups, 0x0021, SIEMENS_XA, 0xFE);
    dicom_item *item = group ? dicom_next_item(scope->own_groups, group, NULL) : scope->dataset;
    return dicom_private_tag(item, 0x0021, SIEMENS_XA, element)
               ? dicom_vendor_number(item, (dicom_private){ 0x0021, SIEMENS_XA, element, kind })
               : NAN;
}

static void read_siemens(const dicom_frame_scope *scope, dicom_phase_encoding *found)
{
    double positive = 0, hertz = 0;
    if (!dicom_siemens_numbers(scope->dataset, "PhaseEncodingDirectionPositive", &positive, 1))
        positive = xa_number(scope, 0x1C, DICOM_AS_TEXT);
    if (!dicom_siemens_numbers(scope->dataset, "BandwidthPerPixelPhaseEncode", &hertz, 1) &&
        !dicom_vendor_numbers(scope->dataset,
                              (dicom_private){ 0x0019, SIEMENS_HEADER, 0x28, DICOM_AS_DOUBLE },
                              &hertz, 1))
        hertz = xa_number(scope, 0x53, DICOM_AS_DOUBLE);
    found->sign = positive == 1 ? 1 : positive == 0 ? -1 : 0;
    found->pixels_hertz = hertz > 0 ? 1 / hertz : NAN;
}

/* Older software states the sign only in a copy of the raw data's header. 0 if there is none. */
static int ge_sign_in_raw_header(dicom_item *dataset)
{
    enum { START_AT = 24, POLARITY_AT = 0x30, REVERSED = 4, BOTTOM_UP = 2, LEAST_BYTES = 0x398 };
    size_t size = 0;
    const uint8_t *bytes = dicom_bytes(
        dataset, dicom_vendor_tag(dataset, (dicom_private){ 0x0043, "GEMS_PARM_01", 0x2A }), &size);
    const size_t start = size >= LEAST_BYTES ? little_endian_32(bytes + START_AT) & 0xFFFF : size;
    if (start + LEAST_BYTES > size)
        return 0;
    const uint8_t *header = bytes + start;
    const union {
        uint32_t bits;
        float value;
    } version = { little_endian_32(header) };
    if (!(version.value >= 5 && version.value <= 40))
        return 0;
    const bool is_newer = version.value >= 25.002;
    const bool reversed = header[POLARITY_AT + (is_newer ? 0x4C : 0)] & REVERSED;
    const bool bottom_up = header[is_newer ? 0x354 : 0x394] == BOTTOM_UP;
    return reversed == bottom_up ? 1 : -1;
}

static void read_ge(dicom_item *dataset, dicom_phase_encoding *found)
{
    if (!dicom_has_value(dataset, TAG_SCANNING_SEQUENCE, "EP"))
        return;
    found->sign = dicom_has_value(dataset, MR_TAG_PHASE_ENCODING_ORDER, "REVERSE_LINEAR") -
                  dicom_has_value(dataset, MR_TAG_PHASE_ENCODING_ORDER, "LINEAR");
    if (found->sign == 0)
        found->sign = ge_sign_in_raw_header(dataset);
    double matrix[4];
    if (!dicom_numbers(dataset, MR_TAG_ACQUISITION_MATRIX, matrix, 4))
        return;
    const double microseconds = dicom_vendor_number(
        dataset, (dicom_private){ 0x0043, "GEMS_PARM_01", 0x2C, DICOM_AS_INT16 });
    const double share =
        dicom_vendor_number(dataset, (dicom_private){ 0x0043, "GEMS_PARM_01", 0x83 });
    /* Parallel imaging takes a share of the lines, rounded up to pairs, or with partial Fourier to
     * fours. The share has six digits, which must not add a pair. */
    const double lines = fmax(matrix[2], matrix[3]);
    const double group = dicom_has_value(dataset, TAG_SCAN_OPTIONS, "PFF") ? 4 : 2;
    const double echoes = group * ceil(lines * (share > 0 ? share : 1) / group - 1e-3);
    const double pixels = dicom_number(dataset, found->axis ? TAG_ROWS : TAG_COLUMNS, NAN);
    found->pixels_hertz = (echoes - 1) * microseconds / 1e6 / (lines - 1) * pixels;
}

int dicom_phase_axis_read(const dicom_frame_scope *scope)
{
    g_autofree char *word = dicom_text(
        dicom_frame_item(scope, MR_TAG_FOV_GEOMETRY_SEQUENCE, MR_TAG_PHASE_ENCODING_AXIS),
        MR_TAG_PHASE_ENCODING_AXIS);
    return word && *word == 'R' ? 0 : word && *word == 'C' ? 1 : -1;
}

dicom_phase_encoding dicom_phase_encoding_read(const dicom_frame_scope *scope)
{
    dicom_phase_encoding found = { .axis = dicom_phase_axis_read(scope), .pixels_hertz = NAN };
    const dicom_vendor vendor = dicom_vendor_of(scope->dataset);
    if (vendor == DICOM_SIEMENS)
        read_siemens(scope, &found);
    else if (vendor == DICOM_GE)
        read_ge(scope->dataset, &found);
    return found;
}

double dicom_slice_clock_read(const dicom_frame_scope *scope)
{
    return xa_number(scope, 0x04, DICOM_AS_TEXT);
}

static bool read_grid_times(dicom_item *dataset, double *times, size_t count)
{
    const dicom_tag tiles =
        dicom_vendor_tag(dataset, (dicom_private){ 0x0065, "Image Private Header", 0x51 });
    dicom_item *tile = NULL;
    for (size_t i = 0; i < count; i++) {
        tile = dicom_next_item(dataset, tiles, tile);
        times[i] = dicom_time(tile, TAG_ACQUISITION_TIME);
        if (isnan(times[i]))
            return false;
    }
    return true;
}

bool dicom_tile_times_read(dicom_item *dataset, double *times, size_t count)
{
    if (dicom_vendor_of(dataset) == DICOM_UIH)
        return read_grid_times(dataset, times, count);
    if (!dicom_siemens_numbers(dataset, "MosaicRefAcqTimes", times, count) &&
        !dicom_vendor_numbers(dataset,
                              (dicom_private){ 0x0019, SIEMENS_HEADER, 0x29, DICOM_AS_DOUBLE },
                              times, count))
        return false;
    for (size_t i = 0; i < count; i++)
        times[i] /= 1000;
    return true;
}
