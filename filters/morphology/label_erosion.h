/* Erodes all labels by the planned ball. `out` has the type of `labels`. */
#ifndef VF_FILTERS_LABEL_EROSION_H
#define VF_FILTERS_LABEL_EROSION_H

#include "filters/morphology/ball.h"

/* `outside` has the bits of the background. With `opens`, what is left grows back. */
vf_status vf_erode_labels(vf_job *job, vf_image *labels, const vf_bits *outside, bool opens,
                          vf_image *out);

#endif
