/* Polygons that run along the edges of a mask's pixels, and so hold just those. */
#ifndef VF_IO_DICOM_OUTLINES_H
#define VF_IO_DICOM_OUTLINES_H

#include "io/formats/dicom/structures/strokes.h"

/* The corner before that column and above that row. */
typedef struct dicom_corner {
    int32_t column, row;
} dicom_corner;

typedef vf_status dicom_outline_fn(void *user, const dicom_corner *corners, size_t count,
                                   vf_error **err);

/*
 * Gives a polygon for each part of the strokes of one slice. A channel of no width joins each hole
 * to its part's outline, since some programs would fill a hole that has a polygon of its own.
 */
vf_status dicom_trace_outlines(const dicom_stroke *strokes, size_t count, dicom_outline_fn *take,
                               void *user, vf_error **err);

#endif
