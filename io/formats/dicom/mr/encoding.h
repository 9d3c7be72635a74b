/* How an MR slice was encoded and when, by its vendor's rules. */
#ifndef VF_IO_DICOM_ENCODING_H
#define VF_IO_DICOM_ENCODING_H

#include "io/formats/dicom/dataset/attributes.h"

typedef struct dicom_phase_encoding {
    int axis;            /* 0 along a row, 1 down a column, -1 if not stated */
    int sign;            /* 1 if it runs that way, -1 if against it, 0 if not stated */
    double pixels_hertz; /* how many pixels an offset of 1 Hz shifts the image; else NaN */
} dicom_phase_encoding;

int dicom_phase_axis_read(const dicom_frame_scope *scope);
dicom_phase_encoding dicom_phase_encoding_read(const dicom_frame_scope *scope);

/* Seconds since the scan's start, as Siemens' XA software states them, or NaN. */
double dicom_slice_clock_read(const dicom_frame_scope *scope);

/* Seconds from any start for each tile of a mosaic or grid. False if they are not stated. */
bool dicom_tile_times_read(dicom_item *dataset, double *times, size_t count);

#endif
