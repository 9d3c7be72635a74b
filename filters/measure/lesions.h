/* Which connected parts of each label the other image has hit. */
#ifndef VF_FILTERS_LESIONS_H
#define VF_FILTERS_LESIONS_H

#include "filters/measure/label_index.h"

/* Scratch bytes per voxel of the grid, if each is a run of its own. */
#define VF_LESIONS_SCRATCH 32

typedef struct vf_lesion_counts {
    int64_t found, missed; /* of the second volume's parts */
    int64_t spurious;      /* parts of the first that meet none of those */
} vf_lesion_counts;

/*
 * `labels` holds two volumes of `size`. Parts join through faces, edges or corners for `most_steps`
 * of 1, 2 or 3. One entry per slot, owned by the job.
 */
vf_status vf_count_lesions(vf_job *job, const vf_label_index *labels, const int64_t size[3],
                           int most_steps, const vf_lesion_counts **out);

#endif
