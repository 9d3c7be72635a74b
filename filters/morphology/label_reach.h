/* Dilates or erodes all labels by distances, for a large ball. */
#ifndef VF_FILTERS_LABEL_REACH_H
#define VF_FILTERS_LABEL_REACH_H

#include "filters/morphology/ball.h"

/*
 * To dilate, `bits` are those of all labels, and `grown` their dilation. Without `grown` it erodes,
 * and `bits` are those of the background.
 */
vf_status vf_reach_labels(vf_job *job, vf_image *labels, const vf_bits *bits, vf_buffer *grown,
                          vf_image *out);

#endif
