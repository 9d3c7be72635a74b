/* Dilates all labels by the planned ball. `out` has the type of `labels`. */
#ifndef VF_FILTERS_LABEL_DILATION_H
#define VF_FILTERS_LABEL_DILATION_H

#include "filters/morphology/ball.h"

/* Background within reach goes to the nearest label, and of two as near to the lower. */
vf_status vf_dilate_labels(vf_job *job, vf_image *labels, const vf_bits *inside, vf_image *out);

/* The bytes for each voxel that this needs beyond the dilation of a mask. */
double vf_label_dilation_scratch(const vf_ball *ball, vf_type type);

#endif
