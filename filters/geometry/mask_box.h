/* The box around a mask. */
#ifndef VF_FILTERS_MASK_BOX_H
#define VF_FILTERS_MASK_BOX_H

#include "filters/skeletons/common.h"

/* The first index and the last plus one. */
typedef struct vf_index_box {
    int64_t start[3], end[3];
} vf_index_box;

/* Waits for the result. If the mask is empty, each start lies beyond its end. */
vf_status vf_mask_box(vf_job *job, vf_image *mask, vf_index_box *box);

#endif
