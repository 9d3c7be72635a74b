/* Gives each label of an image a slot in a table. */
#ifndef VF_FILTERS_LABEL_INDEX_H
#define VF_FILTERS_LABEL_INDEX_H

#include "filters/skeletons/common.h"

/* A voxel's slot is its value in `image` less `first`. Label 0 is 0 there too. The job owns it all.
 */
typedef struct vf_label_index {
    vf_image *image;
    int64_t first, slots;
    const double *labels; /* per slot, if the labels lay so far apart that they were renumbered */
} vf_label_index;

/* Fails if a label is no whole number. */
vf_status vf_index_labels(vf_job *job, vf_image *labels, vf_label_index *out);

/* One slot, for the voxels inside `mask`. If that is NULL the index has no image. */
vf_status vf_index_mask(vf_job *job, vf_image *mask, vf_label_index *out);

/* Fills `out` with the entry of each voxel's slot in `table`, which has the type of `out`. */
vf_status vf_look_up_labels(vf_job *job, const vf_label_index *index, vf_buffer *table,
                            vf_image *out);

static inline double vf_label_of_slot(const vf_label_index *index, int64_t slot)
{
    return index->labels ? index->labels[slot] : (double)(index->first + slot);
}

#endif
