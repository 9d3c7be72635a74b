#ifndef VF_FILTERS_LABEL_HOLES_H
#define VF_FILTERS_LABEL_HOLES_H

#include "filters/skeletons/common.h"

/*
 * Gives each label the background in its own holes; of holes that overlap, the smallest counts.
 * Nothing joins along `flat_axis`, which is -1 for none. It works in parts.
 */
vf_status vf_fill_label_holes(vf_job *job, vf_image *labels, int flat_axis, vf_image *out);

#endif
