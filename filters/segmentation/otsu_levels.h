/* Otsu's method: the levels that leave the most variance between classes of values. */
#ifndef VF_FILTERS_OTSU_LEVELS_H
#define VF_FILTERS_OTSU_LEVELS_H

#include "filters/skeletons/common.h"

/* Gives `classes` - 1 rising levels, each the greatest value of a class. Of ties, the lowest. */
vf_status vf_otsu_levels(vf_job *job, vf_image *image, int64_t bins, int64_t classes,
                         double *levels);

#endif
