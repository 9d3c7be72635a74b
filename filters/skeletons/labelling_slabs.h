/* Labelling a mask that does not fit the device. Only labelling.c needs this. */
#ifndef VF_FILTERS_LABELLING_SLABS_H
#define VF_FILTERS_LABELLING_SLABS_H

#include "filters/skeletons/labelling.h"

/* A piece is a component within one slab. The job owns the arrays. */
struct vf_slab_labels {
    vf_image *mask;
    bool invert;
    const uint32_t *component; /* per piece, slab after slab */
    const uint64_t *sizes;     /* per component */
    vf_buffer *touches;
};

/* `out` has its neighbours already. With `seeds`, `touches` tells of those instead of the border.
 */
vf_status vf_label_slabs(vf_job *job, vf_image *mask, bool invert, vf_image *seeds,
                         vf_labelling *out);

vf_status vf_paint_slabs(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                         uint32_t flip, vf_image *out);

/* Where a slab meets others: its ends along `axis` are no border, and its first words are shared.
 */
typedef struct vf_slab_ends {
    int axis; /* -1 for a whole image */
    int64_t shared_words;
} vf_slab_ends;

/* From labelling.c, for one slab. Marked are those with one of the `seeds`, or else at the border.
 */
vf_status vf_labelling_sizes(vf_job *job, const vf_labelling *labelling, vf_slab_ends ends,
                             const uint64_t **sizes);
vf_status vf_labelling_mark(vf_job *job, const vf_labelling *labelling, vf_slab_ends ends,
                            vf_buffer *seeds, vf_buffer **marked);

#endif
