#ifndef VF_FILTERS_SEGMENTATION_BRAIN_OUTLINE_COSTS_H
#define VF_FILTERS_SEGMENTATION_BRAIN_OUTLINE_COSTS_H

#include "filters/segmentation/brain/search.h"

/* Sets `barriers` and `costs`, from values without shading. */
void vf_outline_costs(vf_brain_search *search);

#endif
