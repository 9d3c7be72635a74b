/* Where to look for a brain: it is a head's largest mass of smooth tissue. */
#ifndef VF_FILTERS_SEGMENTATION_BRAIN_STARTS_H
#define VF_FILTERS_SEGMENTATION_BRAIN_STARTS_H

#include "filters/segmentation/brain/coarse_scan.h"

enum { VF_BRAIN_STARTS = 5 };

/* The middles of such masses in the world, the largest first. There may be none. */
vf_status vf_brain_starts(const vf_coarse_scan *scan, double starts[VF_BRAIN_STARTS][3], int *count,
                          vf_error **err);

#endif
