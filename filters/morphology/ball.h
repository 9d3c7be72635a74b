/* Binary morphology with a ball: all offsets no farther than a radius. */
#ifndef VF_FILTERS_BALL_H
#define VF_FILTERS_BALL_H

#include "filters/skeletons/common.h"

struct vf_ball_args {
    vf_lengths radius;
};

#define VF_BALL_RADIUS_PARAM(args)                                                                 \
    {                                                                                              \
        VF_PARAM(LENGTHS, args, radius), .def = "1vox", .min = 0, .max = 1e6, .slider_max = 20,    \
                                         .help = "The radius of the ball"                          \
    }

extern const vf_param vf_ball_params[];

/* Keeps the ball as the plan's state, and declares the halo for using it `steps` times. */
vf_status vf_plan_ball(vf_plan *plan, const vf_lengths *radius, int steps);

/*
 * The planned ball's rows along x, the widest first. Each is an int4: dy, dz, its offset if a slice
 * is `height` rows of `row_words`, and how much further it reaches than the next.
 */
vf_buffer *vf_ball_rows(vf_job *job, int64_t height, int64_t row_words, int *count);

/* With two steps, the second is the opposite of the first. */
vf_status vf_plan_ball_steps(vf_plan *plan, const void *args, int steps);
vf_status vf_run_ball_steps(vf_job *job, bool erode_first, int steps);

#endif
