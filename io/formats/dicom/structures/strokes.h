/* The labels of an image as runs of pixels on the slices of its scan, ready to be written. */
#ifndef VF_IO_DICOM_STROKES_H
#define VF_IO_DICOM_STROKES_H

#include "io/formats/dicom/write/object.h"

typedef struct dicom_stroke {
    int32_t label, plane, row, first, end;
} dicom_stroke;

typedef struct dicom_strokes {
    const dicom_planes *planes; /* the scan's, or `own` */
    dicom_planes *own;          /* the image's slices, if its voxels are not the scan's pixels */
    dicom_stroke *at;           /* in order of label, then of plane */
    size_t count;
    vf_label *labels; /* those with voxels or a name, in order of value; each has a colour */
    size_t label_count;
} dicom_strokes;

/*
 * Refuses an image whose voxels are not the scan's pixels, unless it `may_keep_grid`. Clear the
 * strokes, also after a failure.
 */
vf_status dicom_strokes_make(const dicom_object *object, vf_image *image, bool may_keep_grid,
                             dicom_strokes *strokes, vf_error **err);
void dicom_strokes_clear(dicom_strokes *strokes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dicom_strokes, dicom_strokes_clear)

/* The index after the last stroke that has the label and the plane of this one. */
size_t dicom_strokes_slice_end(const dicom_strokes *strokes, size_t first);

#endif
