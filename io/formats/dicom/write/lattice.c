#include "io/formats/dicom/write/lattice.h"

#include "core/base/text.h"
#include "io/formats/dicom/dataset/attributes.h"
#include "io/formats/dicom/dataset/ordering.h"

#include <float.h>
#include <string.h>

enum { MOST_LEVELS = 1 << 16, SLOT_BITS = 18, MOST_DIGITS = 15, MOST_DECADES = 12 };

/* The values that occur, in rising order. */
struct levels {
    double *values;
    size_t count;
    bool single; /* they are float32 */
};

bool dicom_lattice_reaches(dicom_lattice lattice, dicom_range range)
{
    const double low = dicom_lattice_index(lattice, range.low);
    const double high = dicom_lattice_index(lattice, range.high);
    return low >= INT16_MIN && high <= (low < 0 ? INT16_MAX : UINT16_MAX);
}

/* `slots` is a hash table with NaN in its free places. False if the value is one too many. */
static bool note_level(double value, double *slots, struct levels *levels)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    size_t slot = (bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS);
    for (; !isnan(slots[slot]); slot = (slot + 1) % (1 << SLOT_BITS))
        if (slots[slot] == value)
            return true;
    if (levels->count == MOST_LEVELS)
        return false;
    slots[slot] = levels->values[levels->count++] = value;
    return true;
}

static bool list_levels(vf_type type, const void *voxels, size_t count, struct levels *levels)
{
    g_autofree double *slots = g_new(double, 1 << SLOT_BITS);
    for (size_t slot = 0; slot < 1 << SLOT_BITS; slot++)
        slots[slot] = NAN;
    bool few = true;
    /* Adding 0 makes one level of both zeros. */
#define LIST(voxel)                                                                                \
    for (size_t i = 0; i < count && few; i++)                                                      \
    few = note_level((double)((const voxel *)voxels)[i] + 0.0, slots, levels)
    FOR_VOXEL_TYPE(type, LIST)
    dicom_sort_values(levels->values, levels->count);
    /* Beyond this a double merges integers. */
    const double largest = MAX(-levels->values[0], levels->values[levels->count - 1]);
    return few && (vf_type_is_float(type) || largest < ldexp(1, DBL_MANT_DIG));
}

static bool fits(dicom_lattice lattice, const struct levels *levels)
{
    const double *values = levels->values;
    if (!(lattice.slope > 0) ||
        !dicom_lattice_reaches(lattice, (dicom_range){ values[0], values[levels->count - 1] }))
        return false;
    for (size_t i = 0; i < levels->count; i++) {
        double back = dicom_lattice_index(lattice, values[i]) * lattice.slope + lattice.intercept;
        if ((levels->single ? (float)back : back) != values[i])
            return false;
    }
    return true;
}

static double with_digits(double value, int digits)
{
    g_autofree char *text = vf_format("%.*g", digits, value);
    return dicom_decimal(g_ascii_strtod(text, NULL));
}

/* The intercept is 0, or else the least value, in as few digits as serve. */
static bool fits_slope(double slope, const struct levels *levels, dicom_lattice *lattice)
{
    *lattice = (dicom_lattice){ slope, 0 };
    for (int digits = 1; !fits(*lattice, levels); digits++) {
        if (digits > MOST_DIGITS)
            return false;
        lattice->intercept = with_digits(levels->values[0], digits);
    }
    return true;
}

/* The least gap, made precise by counting how often it goes into the whole range. */
static double measured_step(const struct levels *levels)
{
    const double *values = levels->values;
    double step = INFINITY, steps = 0;
    for (size_t i = 1; i < levels->count; i++)
        step = MIN(step, values[i] - values[i - 1]);
    for (size_t i = 1; i < levels->count; i++) {
        steps += rint((values[i] - values[i - 1]) / step);
        step = (values[i] - values[0]) / steps;
    }
    return step;
}

/* A scanner's slope may have more digits than any one float32 tells, but each narrows it down. */
static double narrowed_step(double step, const struct levels *levels)
{
    dicom_range slopes = { 0, INFINITY };
    for (size_t i = 0; i < levels->count && levels->single; i++) {
        const float value = (float)fabs(levels->values[i]);
        const double index = rint(value / step);
        const double slack = (nextafterf(value, INFINITY) - value) / 2.0;
        if (index > 0)
            slopes = (dicom_range){ MAX(slopes.low, (value - slack) / index),
                                    MIN(slopes.high, (value + slack) / index) };
    }
    return isfinite(slopes.high) ? (slopes.low + slopes.high) / 2 : step;
}

static bool search(const struct levels *levels, dicom_lattice *lattice)
{
    if (fits_slope(1, levels, lattice))
        return true;
    const double step = measured_step(levels);
    for (int digits = 1; digits <= MOST_DIGITS && isfinite(step); digits++)
        if (fits_slope(with_digits(step, digits), levels, lattice))
            return true;
    if (isfinite(step) && fits_slope(dicom_decimal(narrowed_step(step, levels)), levels, lattice))
        return true;
    /* A few levels need not include two that are one step apart. */
    for (int power = MOST_DECADES; power >= -MOST_DECADES; power--)
        if (fits_slope(dicom_decimal(pow(10, power)), levels, lattice) ||
            fits_slope(dicom_decimal(ldexp(1, power)), levels, lattice))
            return true;
    return false;
}

bool dicom_lattice_find(vf_type type, const void *voxels, size_t count, dicom_lattice *lattice)
{
    g_autofree double *values = g_new(double, MOST_LEVELS);
    struct levels levels = { .values = values, .single = type == VF_F32 };
    return list_levels(type, voxels, count, &levels) && search(&levels, lattice);
}
