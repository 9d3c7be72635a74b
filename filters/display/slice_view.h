/* A plane through an image, sampled on the host as rows of pixels. */
#ifndef VF_FILTERS_SLICE_VIEW_H
#define VF_FILTERS_SLICE_VIEW_H

#include "filters/skeletons/common.h"

typedef struct vf_slice_view {
    int64_t left, width; /* within the picture */
    vf_affine pixel_to_world;
    const char
        *letters; /* the patient's sides at the left, right, top and bottom; NULL if unknown */
} vf_slice_view;

/*
 * Axial, coronal and sagittal views side by side at one scale, in the radiological convention; or
 * one view of a single slice, as it is stored. Returns how many. `longest` bounds each one's sides.
 */
int vf_slice_views(const vf_grid *grid, const double centre[3], int64_t longest,
                   vf_slice_view views[3], int64_t *height);

/* Writes one component at a view's pixels into a picture of that `pitch`. Beyond the image is NaN.
 */
void vf_sample_view(const vf_slice_view *view, int64_t height, const vf_shape *shape,
                    const void *voxels, int component, bool blend, double *picture, int64_t pitch);

#endif
