#include "io/formats/dicom/pixels/values.h"

#include "io/formats/dicom/objects/mapping.h"

#include <string.h>

enum { RUN = 1024, FLOAT32_DIGITS = 24 };

static dicom_range rescaled_range(const dicom_slice *slice, double low, double high)
{
    double a = low * slice->slope + slice->intercept, b = high * slice->slope + slice->intercept;
    return (dicom_range){ MIN(a, b), MAX(a, b) };
}

static dicom_range possible_range(const dicom_slice *slice, int bits)
{
    if (slice->instance->table)
        return (dicom_range){ 0, UINT16_MAX };
    double values = ldexp(1, bits), low = slice->instance->layout.is_signed ? -values / 2 : 0;
    return rescaled_range(slice, low, low + values - 1);
}

static bool holds(vf_type type, dicom_range range)
{
    return range.low >= vf_type_min(type) && range.high <= vf_type_max(type);
}

vf_type dicom_voxel_type(const GPtrArray *slices)
{
    dicom_range all = { 0, 0 };
    bool whole = true, wide = false;
    size_t least_bytes = 1;
    for (guint i = 0; i < slices->len; i++) {
        const dicom_slice *slice = slices->pdata[i];
        const dicom_layout *layout = &slice->instance->layout;
        if (layout->palette)
            continue;
        dicom_range range = possible_range(slice, layout->bits_stored);
        all = (dicom_range){ MIN(all.low, range.low), MAX(all.high, range.high) };
        whole &= !layout->is_float && !slice->instance->real_table &&
                 slice->slope == rint(slice->slope) && slice->intercept == rint(slice->intercept);
        wide |=
            layout->is_float ? layout->bits_allocated == 64 : layout->bits_stored > FLOAT32_DIGITS;
        least_bytes = MAX(least_bytes, (size_t)layout->bits_allocated / 8);
    }
    if (!whole)
        return wide ? VF_F64 : VF_F32;
    for (vf_type type = VF_U8; type <= VF_I32; type++)
        if (vf_type_size(type) >= least_bytes && holds(type, all))
            return type;
    return VF_F64;
}

int dicom_voxel_components(const dicom_layout *layout)
{
    return layout->palette ? 3 : layout->samples;
}

/* Drops the spare bits and extends the sign. Unsigned values of 32 bits keep their bit pattern. */
static void unpack(const dicom_samples *samples, bool is_signed, size_t first, size_t count,
                   int32_t *restrict values)
{
    const void *cells = samples->bytes + first * samples->cell_bytes;
    const int shift = samples->low_bit;
    const uint32_t mask = UINT32_MAX >> (32 - samples->bits);
    const uint32_t sign = is_signed ? mask / 2 + 1 : 0;
#define UNPACK(cell)                                                                               \
    for (size_t i = 0; i < count; i++)                                                             \
    values[i] = (int32_t)(((((const cell *)cells)[i] >> shift & mask) ^ sign) - sign)
    if (samples->cell_bytes == 1)
        UNPACK(uint8_t);
    else if (samples->cell_bytes == 2)
        UNPACK(uint16_t);
    else
        UNPACK(uint32_t);
#undef UNPACK
}

static void look_up(const dicom_palette *palette, const int32_t *values, size_t count, uint8_t *rgb)
{
    for (size_t i = 0; i < count; i++) {
        int64_t entry = (int64_t)values[i] - palette->first;
        memcpy(rgb + 3 * i, palette->rgb[CLAMP(entry, 0, palette->count - 1)], 3);
    }
}

static void look_up_real(const dicom_real_table *table, const int32_t *values, size_t count,
                         vf_type type, void *voxels)
{
    for (size_t i = 0; i < count; i++)
        vf_type_store(type, voxels, i, dicom_real_table_look_up(table, values[i]));
}

static double as_number(const dicom_slice *slice, int32_t value)
{
    return slice->instance->layout.is_signed ? value : (double)(uint32_t)value;
}

static void rescale(const dicom_slice *slice, const int32_t *restrict values, size_t count,
                    vf_type type, void *restrict voxels)
{
    const double slope = slice->slope, intercept = slice->intercept;
    if (type == VF_F32) {
        for (size_t i = 0; i < count; i++)
            ((float *)voxels)[i] = (float)(values[i] * slope + intercept);
        return;
    }
    if (type == VF_F64) {
        for (size_t i = 0; i < count; i++)
            ((double *)voxels)[i] = as_number(slice, values[i]) * slope + intercept;
        return;
    }
    /* The result fits the type, so arithmetic that wraps around gives it for either sign. */
    const uint32_t factor = (int64_t)slope, offset = (int64_t)intercept;
#define RESCALE(voxel)                                                                             \
    for (size_t i = 0; i < count; i++)                                                             \
    ((voxel *)voxels)[i] = (voxel)((uint32_t)values[i] * factor + offset)
    if (vf_type_size(type) == 1)
        RESCALE(uint8_t);
    else if (vf_type_size(type) == 2)
        RESCALE(uint16_t);
    else
        RESCALE(uint32_t);
#undef RESCALE
}

static bool run_fits(const dicom_slice *slice, const int32_t *values, size_t count, vf_type type)
{
    dicom_range stored = { INFINITY, -INFINITY };
    for (size_t i = 0; i < count; i++) {
        double value = as_number(slice, values[i]);
        stored = (dicom_range){ MIN(stored.low, value), MAX(stored.high, value) };
    }
    return holds(type, rescaled_range(slice, stored.low, stored.high));
}

static void convert_floats(const dicom_slice *slice, const dicom_samples *samples, size_t first,
                           size_t count, vf_type type, void *voxels)
{
    vf_type stored = samples->cell_bytes == 4 ? VF_F32 : VF_F64;
    for (size_t i = 0; i < count; i++) {
        double value = vf_type_load(stored, samples->bytes, first + i);
        vf_type_store(type, voxels, i, value * slice->slope + slice->intercept);
    }
}

vf_status dicom_convert_slice(const dicom_slice *slice, const dicom_samples *samples, vf_type type,
                              void *voxels, vf_error **err)
{
    const dicom_layout *layout = &slice->instance->layout;
    const dicom_table *table = slice->instance->table;
    const size_t row_samples = (size_t)slice->columns * layout->samples;
    const size_t sample_bytes = layout->palette ? 3 : vf_type_size(type);
    /* A compressed stream may have more bits than the header, which chose the type, admits. */
    const bool may_overflow =
        !layout->palette && !holds(type, possible_range(slice, samples->bits));
    uint8_t *out = voxels;
    int32_t values[RUN];

    for (size_t y = slice->top; y < (size_t)slice->top + slice->rows; y++) {
        size_t row_start = (y * layout->columns + slice->left) * layout->samples;
        for (size_t done = 0, count = 0; done < row_samples; done += count) {
            count = MIN(RUN, row_samples - done);
            if (layout->is_float) {
                convert_floats(slice, samples, row_start + done, count, type, out);
            } else {
                unpack(samples, layout->is_signed, row_start + done, count, values);
                for (size_t i = 0; table && i < count; i++)
                    values[i] = dicom_table_look_up(table, values[i]);
                if (may_overflow && !run_fits(slice, values, count, type))
                    return vf_fail(err, VF_EFORMAT, "its values exceed its %d Bits Stored",
                                   layout->bits_stored);
                if (layout->palette)
                    look_up(layout->palette, values, count, out);
                else if (slice->instance->real_table)
                    look_up_real(slice->instance->real_table, values, count, type, out);
                else
                    rescale(slice, values, count, type, out);
            }
            out += count * sample_bytes;
        }
    }
    return VF_OK;
}
