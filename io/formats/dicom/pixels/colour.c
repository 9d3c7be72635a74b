#include "io/formats/dicom/pixels/colour.h"

/* The inverse of the CCIR 601 matrix in PS3.3 C.7.6.3.1.2. */
#define DEFINE_CONVERSION(name, cell, real)                                                        \
    static void name(cell values[], size_t pixels, int bits)                                       \
    {                                                                                              \
        const real middle = (real)ldexp(1, bits - 1), top = 2 * middle - 1;                        \
        for (size_t i = 0; i < 3 * pixels; i += 3) {                                               \
            real luma = (real)values[i] + (real)0.5;                                               \
            real blue = (real)values[i + 1] - middle, red = (real)values[i + 2] - middle;          \
            real rgb[3] = { luma + (real)1.402 * red,                                              \
                            luma - (real)0.344136 * blue - (real)0.714136 * red,                   \
                            luma + (real)1.772 * blue };                                           \
            for (int c = 0; c < 3; c++)                                                            \
                values[i + c] = (cell)CLAMP(rgb[c], 0, top);                                       \
        }                                                                                          \
    }

DEFINE_CONVERSION(convert_8, uint8_t, float)
DEFINE_CONVERSION(convert_16, uint16_t, double)
DEFINE_CONVERSION(convert_32, uint32_t, double)

void dicom_ybr_to_rgb(dicom_samples *samples, size_t pixels)
{
    void *cells = samples->bytes;
    int bits = samples->low_bit + samples->bits;
    if (samples->cell_bytes == 1)
        convert_8(cells, pixels, bits);
    else if (samples->cell_bytes == 2)
        convert_16(cells, pixels, bits);
    else
        convert_32(cells, pixels, bits);
    samples->ybr = false;
}
