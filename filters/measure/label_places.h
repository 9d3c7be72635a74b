/* Where each label lies. All is summed in integers, so it is exact. */
#ifndef VF_FILTERS_LABEL_PLACES_H
#define VF_FILTERS_LABEL_PLACES_H

#include "filters/measure/label_index.h"

/* In voxel indices. Only `count` means anything if it is 0. */
typedef struct vf_label_place {
    int64_t count;
    double centroid[3];
    int64_t start[3], size[3];
} vf_label_place;

/*
 * One entry per slot, owned by the job. The index's image holds one volume of `size`, or several
 * after one another, which then count as lying in the same place.
 */
vf_status vf_locate_labels(vf_job *job, const vf_label_index *index, const int64_t size[3],
                           const vf_label_place **out);

#endif
