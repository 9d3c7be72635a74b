/* An image at several degrees of blur, which are those of the image that it is compared with. */
#ifndef VF_FILTERS_MOTION_PYRAMID_H
#define VF_FILTERS_MOTION_PYRAMID_H

#include "filters/skeletons/common.h"

enum { VF_MOST_MOTION_LEVELS = 16 };

/* Its voxels are the coefficients of a cubic B-spline, whose own blur counts in `sigma`. */
typedef struct vf_motion_level {
    vf_image *image;  /* float32, with NaN where too little is known; the job owns it */
    double sigma[3];  /* in its voxels */
    double margin[3]; /* nearer to the border than so many voxels, the blur lacks data */
    double scale;     /* the blur in mm, along the sharpest axis */
} vf_motion_level;

/* From the sharpest level to the most blurred. There are at least two. */
typedef struct vf_motion_pyramid {
    int count;
    vf_motion_level levels[VF_MOST_MOTION_LEVELS];
} vf_motion_pyramid;

vf_status vf_motion_pyramid_make(vf_job *job, vf_image *image, const vf_grid *other,
                                 vf_motion_pyramid *out);

#endif
