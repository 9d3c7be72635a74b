/* Counts, extremes and moments per label: accurate at any size, and the same from run to run. */
#ifndef VF_FILTERS_LABEL_SUMS_H
#define VF_FILTERS_LABEL_SUMS_H

#include "filters/measure/label_index.h"

typedef struct vf_label_sums {
    double count, min, max, sum, mean;
    double variance; /* with n - 1 */
} vf_label_sums;

/* One entry per slot, owned by the job. An index without an image puts every voxel in slot 0. */
vf_status vf_sum_by_label(vf_job *job, vf_image *image, const vf_label_index *index,
                          const vf_label_sums **out);

#endif
