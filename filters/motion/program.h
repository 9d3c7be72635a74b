/* One program has all kernels that do not depend on the pixel type, so that no size compiles more.
 */
#ifndef VF_FILTERS_MOTION_PROGRAM_H
#define VF_FILTERS_MOTION_PROGRAM_H

#include "filters/skeletons/common.h"

/* The rows of a level's points. Places and gradients are in body coordinates: see pose.h. */
enum {
    VF_POINT_PLACE = 0,
    VF_POINT_GRADIENT = 3,
    VF_POINT_VALUE = 6,
    VF_POINT_WEIGHT = 7,
    VF_POINT_ROWS = 8,
};

vf_program *vf_motion_program(vf_job *job);

#endif
