/* Improves many poses side by side, by Gauss-Newton steps. */
#ifndef VF_FILTERS_REGISTRATION_CLIMB_H
#define VF_FILTERS_REGISTRATION_CLIMB_H

#include "filters/registration/linear/newton.h"

/* The pose that was given, and that pose shifted. Turned ones have families from 1. */
enum { VF_GIVEN_FAMILY = -1, VF_UNTURNED_FAMILY = 0 };

typedef struct vf_candidate {
    vf_affine pose;
    /* These are from before the last step. */
    double merit;      /* how far the score exceeds chance; what lies off the target adds nothing */
    double similarity; /* the mean score of what lies on the target */
    double overlap;    /* the share of the patches that does */
    double agreement;  /* 1 if the contrasts agree everywhere, -1 if they are opposed */
    int family;        /* starts of one family are turned alike */
} vf_candidate;

static inline bool vf_contrasts_agree(const vf_candidate *candidate)
{
    return candidate->agreement > 0.65;
}

typedef struct vf_climb {
    vf_freedom freedom;
    int steps;        /* at most; with none the candidates are only measured */
    double tolerance; /* a step shorter than this share of the spacing is the last */
} vf_climb;

vf_status vf_climb_all(const vf_patches *patches, vf_climb climb, vf_candidate *candidates,
                       int count);

/* The root mean square of the distance between where two poses put the source's structure. */
double vf_poses_apart(const vf_subject *source, const vf_affine *a, const vf_affine *b);

/* The cosine of the angle by which one pose is turned from another. */
double vf_turn_cosine(const vf_affine *a, const vf_affine *b);

#endif
