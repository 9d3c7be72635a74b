/* The functions by which ImageJ turns grey values of 8 and 16 bits into real ones. */
#ifndef VF_IO_TIFF_CALIBRATION_H
#define VF_IO_TIFF_CALIBRATION_H

#include "io/formats/tiff/page.h"

#include "io/common/format.h"

typedef struct tiff_calibration {
    vf_type stored, type;
    float *table; /* by the stored bits; NULL unless they become floats. Free it with g_free */
} tiff_calibration;

/* From the description of the handle's page. */
vf_status tiff_calibration_describe(const vf_read_request *request, TIFF *tiff,
                                    const tiff_page *page, tiff_calibration *calibration,
                                    vf_error **err);

/* `values` start with `count` stored ones, and have room for as many of the calibrated type. */
void tiff_calibrate(const tiff_calibration *calibration, void *values, size_t count);

#endif
