/* Labelling a mask that does not fit the device. Only labelling.c needs this. */
#ifndef VF_FILTERS_LABELLING_SLABS_H
#define VF_FILTERS_LABELLING_SLABS_H

#include "filters/skeletons/labelling_whole.h"

/* A piece is a component within one slab. The job owns the arrays. */
struct vf_slab_labels {
    vf_image *mask;
    bool invert;
    const uint32_t *component; /* per piece, slab after slab */
    const uint64_t *sizes;     /* per component */
    const uint32_t *labels;    /* per component, if labels are split */
    vf_buffer *touches;
};

/* `out` has its neighbours already. With `seeds`, `touches` tells of those instead of the border.
 */
vf_status vf_label_slabs(vf_job *job, vf_image *mask, bool invert, vf_image *seeds,
                         vf_labelling *out);

vf_status vf_paint_slabs(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                         uint32_t flip, vf_image *out);

#endif
