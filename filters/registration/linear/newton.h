/* The arithmetic of one pose's ascent. */
#ifndef VF_FILTERS_REGISTRATION_NEWTON_H
#define VF_FILTERS_REGISTRATION_NEWTON_H

#include "filters/registration/linear/patches.h"

typedef enum vf_freedom { VF_FREE_TO_TURN, VF_FREE_TO_STRETCH } vf_freedom;

enum { VF_MOST_PARAMETERS = 12, VF_REMEMBERED_STEPS = 4 };

/* The ways in which a pose may change. A unit of each moves the source by about 1 mm. */
typedef struct vf_motions {
    int count;
    bool is_rigid;
    /* Each adds to one or two entries of a 3 x 4 matrix. */
    struct vf_motion {
        int terms, row[2], column[2];
        double factor[2];
    } each[VF_MOST_PARAMETERS];
} vf_motions;

vf_motions vf_motions_of(const vf_subject *source, vf_freedom freedom);

/* Starts as zeros, but for `reach`. */
typedef struct vf_ascent {
    double reach; /* of the longest step, in mm */
    int taken;
    float slope[VF_MOST_PARAMETERS];
    float steps[VF_REMEMBERED_STEPS][VF_MOST_PARAMETERS];
    float falls[VF_REMEMBERED_STEPS][VF_MOST_PARAMETERS]; /* of the slope over each step */
} vf_ascent;

/* Moves the pose at which `match` was measured, and returns by about how many mm. */
double vf_ascend(vf_ascent *ascent, const vf_motions *motions, const vf_match *match,
                 vf_affine *pose);

/* The rotation of a quaternion (w, x, y, z) of any length. */
vf_affine vf_quaternion_turn(const double q[4]);

#endif
