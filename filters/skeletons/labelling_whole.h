/* Labelling a mask, or one slab of it, that fits the device. */
#ifndef VF_FILTERS_SKELETONS_LABELLING_WHOLE_H
#define VF_FILTERS_SKELETONS_LABELLING_WHOLE_H

#include "filters/skeletons/bits.h"

typedef struct vf_neighbours {
    int most_steps; /* 1 joins through faces, 2 through edges too, 3 through corners too */
    int flat_axis;  /* nothing joins along this axis; -1 for none */
} vf_neighbours;

/* Components are numbered from 0 in the order of their first voxels. The job owns the buffers. */
typedef struct vf_labelling {
    vf_bits bits;
    vf_neighbours neighbours;
    bool splits_labels; /* only voxels of one label join; then x must not be the flat axis */
    int64_t count, runs;
    vf_buffer *first_run;               /* per word, how many runs start before it */
    vf_buffer *component;               /* per run */
    vf_buffer *breaks, *run_labels;     /* if it splits labels, as label_bits.h gives them */
    const struct vf_slab_labels *slabs; /* in place of the bits and runs, for a job in parts */
} vf_labelling;

/* Where a slab meets others: its ends along `axis` are no border, and its first words are shared.
 */
typedef struct vf_slab_ends {
    int axis; /* -1 for a whole image */
    int64_t shared_words;
} vf_slab_ends;

#define VF_NO_ENDS ((vf_slab_ends){ .axis = -1 })

/* Marked are those with one of the `seeds`, or else at the border.
 */
vf_status vf_labelling_sizes(vf_job *job, const vf_labelling *labelling, vf_slab_ends ends,
                             const uint64_t **sizes);
vf_status vf_labelling_mark(vf_job *job, const vf_labelling *labelling, vf_slab_ends ends,
                            vf_buffer *seeds, vf_buffer **marked);

/* If it splits labels: the label of each component, as a uint32. The job owns them. */
vf_status vf_whole_component_labels(vf_job *job, const vf_labelling *labelling,
                                    const uint32_t **labels);

/* As vf_label_whole, if `out` has the image's bits too. */
vf_status vf_label_packed(vf_job *job, vf_image *image, vf_labelling *out);

/* As vf_label_components and vf_labelling_paint. `out` has its neighbours already. */
vf_status vf_label_whole(vf_job *job, vf_image *mask, bool invert, vf_labelling *out);
vf_status vf_paint_whole(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                         uint32_t flip, vf_image *out);

#endif
