/* The median of many images at each voxel, for `reduce-frames`. */
#ifndef VF_FILTERS_FRAME_MEDIAN_H
#define VF_FILTERS_FRAME_MEDIAN_H

#include "filters/skeletons/common.h"

/* The frames have one shape, and `out` is float32 on their grid. NaN where any frame is. */
vf_status vf_frame_median(vf_job *job, const GPtrArray *frames, vf_image *out);

#endif
