/* Binary morphology with a ball: all offsets no farther than a radius. */
#ifndef VF_FILTERS_BALL_H
#define VF_FILTERS_BALL_H

#include "filters/skeletons/common.h"

struct vf_ball_args {
    vf_lengths radius;
};

extern const vf_param vf_ball_params[];

/* The radius in voxels, slack included, and the whole voxels that it reaches along each axis. */
typedef struct vf_ball {
    double radius[3];
    int64_t reach[3];
} vf_ball;

vf_status vf_plan_ball(vf_plan *plan, const vf_lengths *radius, vf_ball *ball);

/* How far the ball reaches along x in a row at these offsets; -1 if it misses the row. */
int64_t vf_ball_half_width(const vf_ball *ball, int64_t dy, int64_t dz);

/* With two steps, the second is the opposite of the first. */
vf_status vf_plan_ball_steps(vf_plan *plan, const void *args, int steps);
vf_status vf_run_ball_steps(vf_job *job, bool erode_first, int steps);

#endif
