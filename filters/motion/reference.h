/* What is kept of the reference for all frames: at each level, its points that show motion best. */
#ifndef VF_FILTERS_MOTION_REFERENCE_H
#define VF_FILTERS_MOTION_REFERENCE_H

#include "filters/motion/program.h"
#include "filters/motion/pyramid.h"

/* A value v of the image is stored as v * `unit` - `mean`, which has a deviation of about 1. */
typedef struct vf_motion_reference {
    vf_grid grid;
    vf_affine body_to_world;
    double unit, mean;
    double radius;      /* how far the points lie from the middle, in mm */
    double centroid[3]; /* as vf_motion_centroid gives it */
    int level_count;
    vf_image *points[VF_MOST_MOTION_LEVELS]; /* a column each, padded to 16 with weights of 0 */
    double weights[VF_MOST_MOTION_LEVELS];   /* of all points together */
} vf_motion_reference;

/* For frames on the grid `frames`. `name` is what a message calls the image. */
vf_status vf_motion_reference_make(vf_job *job, vf_image *image, const char *name,
                                   const vf_grid *frames, vf_motion_reference *out);
void vf_motion_reference_clear(vf_motion_reference *reference);

/* The centre of what is brighter than a level's mean, or NaN if it is blank. */
vf_status vf_motion_centroid(vf_job *job, const vf_motion_level *level, const vf_affine *to_world,
                             double centroid[3]);

#endif
