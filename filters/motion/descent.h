/* From starting poses down to the nearest ones at which a frame matches the reference. */
#ifndef VF_FILTERS_MOTION_DESCENT_H
#define VF_FILTERS_MOTION_DESCENT_H

#include "filters/motion/pose.h"
#include "filters/motion/reference.h"

/* A start needs only its pose. The layout is as in motion_points.cl. */
typedef struct vf_motion_fit {
    vf_pose pose;
    float offset, gain, slope[3];
    float variance;   /* of the residuals */
    float similarity; /* of the edges: see motion_similarity.cl */
    float overlap;    /* the share of the points that the frame shows */
    float step;       /* the length of the last, in mm */
} vf_motion_fit;

typedef struct vf_motion_frame {
    const vf_motion_reference *reference;
    vf_affine body_to_world; /* the reference's, but for slices at the frame's own height */
    vf_motion_pyramid pyramid;
} vf_motion_frame;

/*
 * Improves all fits side by side, through the levels from the most blurred down to `last_level`.
 * It waits for the device once.
 */
vf_status vf_motion_descend(vf_job *job, const vf_motion_frame *frame, int last_level,
                            vf_motion_fit *fits, int count);

#endif
