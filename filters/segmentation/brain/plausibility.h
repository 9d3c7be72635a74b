#ifndef VF_FILTERS_SEGMENTATION_BRAIN_PLAUSIBILITY_H
#define VF_FILTERS_SEGMENTATION_BRAIN_PLAUSIBILITY_H

#include "filters/segmentation/brain/search.h"

/* NULL for a brain. Otherwise why the outlined tissue is none, as in "has no skull around it". */
const char *vf_doubt_about_brain(const vf_brain_search *search);

#endif
