/* Sorts the polygons of a structure set into planes, and gives each plane its thickness. */
#ifndef VF_IO_DICOM_SLABS_H
#define VF_IO_DICOM_SLABS_H

#include "core/base/contours.h"
#include "io/formats/dicom/structures/thickness.h"

/* A closed contour of three or more points. */
typedef struct dicom_loop {
    int64_t label;
    vec3 *points;
    size_t count;
} dicom_loop;

typedef struct dicom_slabs {
    vf_contours *contours;
    /*
     * For each slab, the thickness to fill voxels with. It is less than the slab's own where an ROI
     * skips slices at even steps: the slices between them were not drawn.
     */
    dicom_span *drawn;
    int64_t skipping; /* the label of such an ROI, or 0 */
} dicom_slabs;

void dicom_slabs_clear(dicom_slabs *slabs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dicom_slabs, dicom_slabs_clear)

/* `is_drawn_on` says that the structure set is known to have been drawn on those slices. */
vf_status dicom_slabs_make(const dicom_loop *loops, size_t count, const dicom_slicing *slicing,
                           bool is_drawn_on, dicom_slabs *out, vf_error **err);

#endif
