/* Finds the pose to refine: many starts climb at coarse scales, and fewer at each finer one. */
#ifndef VF_FILTERS_REGISTRATION_SEARCH_H
#define VF_FILTERS_REGISTRATION_SEARCH_H

#include "filters/registration/linear/climb.h"

/* A merit in detail that unrelated images do not reach. */
#define VF_STRONG_DETAIL 0.25

typedef struct vf_search {
    vf_subject *source, *target;
    vf_affine given;   /* the pose that the headers or the user suggest */
    bool trusts_given; /* the answer lies near it */
    vf_freedom freedom;
    double finest; /* the spacing below which one of the images has no more detail */
} vf_search;

typedef struct vf_finding {
    vf_candidate best;
    vf_similarity metric; /* by which it was judged */
    double spacing;       /* at which it was judged */
    bool is_a_match;      /* it stands out from other poses, or is good in itself */
} vf_finding;

vf_status vf_search_poses(vf_job *job, const vf_search *search, vf_finding *out);

#endif
