#ifndef VF_FILTERS_SEGMENTATION_BRAIN_OUTLINE_H
#define VF_FILTERS_SEGMENTATION_BRAIN_OUTLINE_H

#include "filters/segmentation/brain/coarse_scan.h"
#include "filters/segmentation/brain/search.h"

/* Finds the outline of the tissue around a point in the scan. It may be no brain. */
vf_status vf_find_outline(vf_job *job, const vf_coarse_scan *scan, const double start[3],
                          vf_brain_search *search);

/* Moves the outline from the cortex into the fluid around it, and over the cisterns. */
void vf_take_in_fluid(vf_brain_search *search);

#endif
