/* Finding a frame's pose: from that of the frame before if that works, and else by a search. */
#ifndef VF_FILTERS_MOTION_TRACKING_H
#define VF_FILTERS_MOTION_TRACKING_H

#include "filters/motion/descent.h"

#define VF_PERFECT_FIT ((vf_motion_fit){ VF_AT_REST, .similarity = 1, .overlap = 1 })

/*
 * *fit is that of the frame before, or else VF_PERFECT_FIT, and becomes this
 * frame's. A frame that cannot be aligned fails, and the message calls it `name`.
 */
vf_status vf_track_frame(vf_job *job, const vf_motion_reference *reference,
                         const vf_affine *body_to_world, vf_image *image, const char *name,
                         double least_similarity, vf_motion_fit *fit);

#endif
