/*
 * Divides a series into images, each of which has at most one axis besides space.
 *
 * Time, diffusion, label or control and acquisition all count volumes that were taken one after
 * another, so together they are one attribute. Coil, component and echo are one each. A
 * single attribute that varies is the fourth axis. Where more vary, each value of the outer one
 * makes an image. Maps that were computed from the others are always images of their own.
 */
#ifndef VF_IO_DICOM_IMAGES_H
#define VF_IO_DICOM_IMAGES_H

#include "io/formats/dicom/series/series.h"

typedef struct dicom_image {
    GPtrArray *slices;  /* borrowed dicom_slice pointers, in no order */
    char *name;         /* what sets it apart, such as "phase, echo 2"; empty for the only one */
    bool lacks_slices;  /* another echo or component covers more positions */
    bool is_by_product; /* a trace, ADC or projection that the scanner added to the scan */
} dicom_image;

/* The dicom_image among the slices of dicom_series_slices, acquired ones first. */
GPtrArray *dicom_images_find(GPtrArray *slices);

/* The one to read if the user picks none: the only image that is no by-product. Else NULL. */
const dicom_image *dicom_images_main(const GPtrArray *images);

#endif
