/* Grey-scale morphology with the ball of the binary filters. */
#ifndef VF_FILTERS_GREY_BALL_H
#define VF_FILTERS_GREY_BALL_H

#include "filters/morphology/ball.h"

#define VF_GREY_BALL_DETAILS                                                                       \
    "The ball is that of `dilate`. What lies beyond the border does not count, and nor does NaN, " \
    "which stays where it is."

/* With two steps, the second is the opposite of the first. */
vf_status vf_plan_grey_steps(vf_plan *plan, const vf_lengths *radius, int steps);

/* With `difference`, the output is how far the result lies from the input. */
vf_status vf_run_grey_steps(vf_job *job, bool erode_first, int steps, bool difference);

#endif
