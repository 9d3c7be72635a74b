#include "io/formats/tiff/calibration.h"

#include "core/base/text.h"
#include "io/formats/tiff/fields.h"

#include <math.h>
#include <string.h>

enum { SIGNED_OFFSET = 32768, MOST_COEFFICIENTS = 5 };

/* The values of `cf`. */
enum function {
    LINE,
    QUADRATIC,
    CUBIC,
    QUARTIC,
    EXPONENTIAL,
    POWER,
    LOGARITHM,
    RODBARD,
    GAMMA_VARIATE,
    SHIFTED_LOGARITHM,
    INVERSE_RODBARD,
    DECAY,
    GAUSSIAN,
    RECOVERY,
    NONE = 20,
    OPTICAL_DENSITY,
};

static const int coefficient_counts[] = { 2, 3, 4, 5, 2, 2, 2, 4, 4, 3, 4, 3, 4, 3 };

static double evaluate(enum function function, const double c[MOST_COEFFICIENTS], double x)
{
    switch (function) {
    case EXPONENTIAL:
        return c[0] * exp(c[1] * x);
    case POWER:
        return c[0] * pow(x, c[1]);
    case LOGARITHM:
        return c[0] * (x == 0 ? -1000 : log(c[1] * x));
    case RODBARD:
        return c[3] + (c[0] - c[3]) / (1 + pow(x / c[2], c[1]));
    case GAMMA_VARIATE:
        return x > c[0] ? c[1] * pow(x - c[0], c[2]) * exp((c[0] - x) / c[3]) : 0;
    case SHIFTED_LOGARITHM:
        return x > c[2] ? c[0] + c[1] * log(x - c[2]) : NAN;
    case INVERSE_RODBARD:
        return x >= c[0] && x < c[3] ? c[2] * pow((x - c[0]) / (c[3] - x), 1 / c[1]) : 0;
    case DECAY:
        return c[2] + c[0] * exp(-c[1] * x);
    case GAUSSIAN:
        return c[0] + (c[1] - c[0]) * exp(-pow((x - c[2]) / c[3], 2) / 2);
    case RECOVERY:
        return c[2] - c[0] * expm1(-c[1] * x);
    case OPTICAL_DENSITY:
        return log10(UINT8_MAX / fmax(x, 0.5));
    default:
        return c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * c[4])));
    }
}

static bool get_number(const char *text, const char *key, double *number)
{
    g_autofree char *value = tiff_imagej_value(text, key);
    return value && vf_parse_number(value, number) && isfinite(*number);
}

static bool get_coefficients(const char *text, double function, double *coefficients)
{
    if (function < LINE || function > RECOVERY || function != floor(function))
        return false;
    for (int i = 0; i < coefficient_counts[(int)function]; i++)
        if (!get_number(text, (char[]){ 'c', (char)('0' + i), '\0' }, &coefficients[i]))
            return false;
    return function != LINE || coefficients[1] != 0;
}

vf_status tiff_calibration_describe(const vf_read_request *request, TIFF *tiff,
                                    const tiff_page *page, tiff_calibration *calibration,
                                    vf_error **err)
{
    *calibration = (tiff_calibration){ page->type, page->type };
    const char *text = "";
    TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    size_t bytes = vf_type_size(page->type);
    double function = NONE, c[MOST_COEFFICIENTS] = { 0 };
    if (!g_str_has_prefix(text, "ImageJ=") || !get_number(text, "cf", &function) ||
        function == NONE || page->components > 1 || bytes > 2)
        return VF_OK;

    /* Density follows the brightness that is shown, which a palette may or may not invert. */
    uint16_t model = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &model);
    bool is_density = function == OPTICAL_DENSITY && bytes == 1 && model != PHOTOMETRIC_PALETTE;
    if (!is_density && !get_coefficients(text, function, c))
        return VF_DOUBT(request, VALUES, err,
                        "%s: its ImageJ calibration is not in the file or of no known kind, and is "
                        "not applied; convert the image to 32-bit in ImageJ",
                        request->path);

    /* ImageJ holds signed values with an offset. */
    bool clips = strstr(text, "\nzeroclip=true") != NULL;
    bool only_shifts = function == LINE && c[1] == 1 && !clips;
    if (only_shifts && c[0] == 0)
        return VF_OK;
    if (only_shifts && c[0] == -SIGNED_OFFSET && bytes == 2) {
        calibration->type = VF_I16;
        return VF_OK;
    }
    unsigned count = 1U << 8 * bytes, flipped = page->type == VF_I16 ? SIGNED_OFFSET : 0;
    if (is_density && model == PHOTOMETRIC_MINISWHITE)
        flipped = UINT8_MAX;
    calibration->type = VF_F32;
    calibration->table = g_new(float, count);
    for (unsigned bits = 0; bits < count; bits++) {
        double value = evaluate((enum function)function, c, bits ^ flipped);
        calibration->table[bits] = clips && value < 0 ? 0 : (float)value;
    }
    return VF_OK;
}

void tiff_calibrate(const tiff_calibration *calibration, void *values, size_t count)
{
    if (!calibration->table) {
        for (size_t i = 0; calibration->type != calibration->stored && i < count; i++)
            ((uint16_t *)values)[i] ^= SIGNED_OFFSET;
        return;
    }
    /* Backwards, so that no float covers a stored value that is still to come. */
    uint8_t *bytes = values;
    bool wide = vf_type_size(calibration->stored) == 2;
    for (size_t i = count; i-- > 0;) {
        unsigned bits = wide ? bytes[2 * i] | (unsigned)bytes[2 * i + 1] << 8 : bytes[i];
        ((float *)values)[i] = calibration->table[bits];
    }
}
