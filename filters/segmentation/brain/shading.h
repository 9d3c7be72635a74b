#ifndef VF_FILTERS_SEGMENTATION_BRAIN_SHADING_H
#define VF_FILTERS_SEGMENTATION_BRAIN_SHADING_H

#include "filters/segmentation/brain/search.h"

/*
 * Divides the values by the local level of the tissue within the outline, and sets `spread`. Unlike
 * a correction of bias, this level must also hold beyond the outline, for the outline to grow.
 */
vf_status vf_remove_shading(vf_brain_search *search, vf_error **err);

#endif
