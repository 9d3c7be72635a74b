/* Work on one label at a time, which then costs only the voxels of a box around it. */
#ifndef VF_FILTERS_LABEL_BOXES_H
#define VF_FILTERS_LABEL_BOXES_H

#include "filters/skeletons/label_bits.h"

typedef struct vf_label_boxes {
    const vf_label_box *of; /* in order of value. The job owns them */
    int64_t count;
} vf_label_boxes;

/* Each box has a `margin` on all sides, as far as the image goes. */
vf_status vf_find_label_boxes(vf_job *job, vf_image *labels, const int64_t margin[3],
                              vf_label_boxes *out);

#endif
