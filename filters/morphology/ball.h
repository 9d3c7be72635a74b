/* Binary morphology with a ball: all offsets no farther than a radius. */
#ifndef VF_FILTERS_BALL_H
#define VF_FILTERS_BALL_H

#include "filters/skeletons/labelwise.h"

struct vf_ball_args {
    vf_lengths radius;
};

#define VF_BALL_RADIUS_PARAM(args)                                                                 \
    {                                                                                              \
        VF_PARAM(LENGTHS, args, radius), .def = "1vox", .min = 0, .max = 1e6, .slider_max = 20,    \
                                         .help = "The radius of the ball"                          \
    }

extern const vf_param vf_ball_params[];

/* The radius in voxels, slack included, and the whole voxels that it reaches along each axis. */
typedef struct vf_ball {
    vf_labelwise labelwise;
    double radius[3];
    int64_t reach[3];
    int steps; /* these two are for ball_steps.h */
    bool erodes_first;
} vf_ball;

/* Keeps the ball as the plan's state, and declares the halo for using it `steps` times. */
vf_status vf_plan_ball(vf_plan *plan, const vf_lengths *radius, int steps);

/* How far the ball reaches along x in a row at these offsets; -1 if it misses the row. */
int64_t vf_ball_half_width(const vf_ball *ball, int64_t dy, int64_t dz);

/*
 * The planned ball's rows along x, the widest first. Each is an int4: dy, dz, its offset if a slice
 * is `height` rows of `row_words`, and how much further it reaches than the next.
 */
vf_buffer *vf_ball_rows(vf_job *job, int64_t height, int64_t row_words, int *count);

/* The bytes for each voxel that the functions below need. */
double vf_ball_scratch(const vf_ball *ball);

bool vf_ball_suits_bits(vf_job *job);

/*
 * If it does: dilates by the voxels of the ball that have both their neighbours along `axis` in it,
 * and that lie in its middle along the axes before that.
 */
vf_status vf_dilate_edges(vf_job *job, vf_bits *edges, int axis);

/* Bits of any size, dilated and then perhaps inverted. `out` may be `bits`. */
vf_status vf_dilate_bits(vf_job *job, const vf_bits *bits, bool invert, vf_bits *out);

/*
 * With two steps, the second is the opposite of the first. To erode first, `bits` are those of the
 * background. They are used up.
 */
vf_status vf_ball_steps_on_mask(vf_job *job, const vf_bits *bits, bool erode_first, int steps,
                                vf_image *out);

#endif
