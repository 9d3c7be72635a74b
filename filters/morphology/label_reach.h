/* Dilates or erodes all labels at once by the planned ball. `out` has the type of `labels`. */
#ifndef VF_FILTERS_LABEL_REACH_H
#define VF_FILTERS_LABEL_REACH_H

#include "filters/morphology/ball.h"

/* Background within reach goes to the nearest label, and of two as near to the lower. */
vf_status vf_dilate_labels(vf_job *job, vf_image *labels, const vf_bits *inside, vf_image *out);

vf_status vf_erode_labels(vf_job *job, vf_image *labels, const vf_bits *outside, vf_image *out);

#endif
