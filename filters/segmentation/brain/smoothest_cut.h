/* Chooses a step on each ray, such that cheap steps are taken and neighbours agree. */
#ifndef VF_FILTERS_SEGMENTATION_BRAIN_SMOOTHEST_CUT_H
#define VF_FILTERS_SEGMENTATION_BRAIN_SMOOTHEST_CUT_H

#include "filters/segmentation/brain/rays.h"

/*
 * Minimises the sum of the chosen steps' costs, plus `stiffness` for each mm by which the radii of
 * two neighbours differ. No start is needed, so none can mislead it. The radii are in mm.
 */
vf_status vf_smoothest_cut(const vf_rays *rays, const float *costs, float stiffness,
                           float radii[VF_RAYS], vf_error **err);

#endif
