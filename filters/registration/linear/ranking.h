/* Chooses among candidate poses, which a GArray of vf_candidate holds. */
#ifndef VF_FILTERS_REGISTRATION_RANKING_H
#define VF_FILTERS_REGISTRATION_RANKING_H

#include "filters/registration/linear/climb.h"

static inline vf_candidate *vf_candidates_of(GArray *all)
{
    return (vf_candidate *)(void *)all->data;
}

/* Keeps the best of each run of one family, and many of the unturned ones. At first, a score says
 * more of the place than of the turn. */
void vf_keep_best_of_families(GArray *all);

/* Whether two poses are others altogether, and not one a near miss of the other. */
static inline bool vf_are_rivals(const vf_subject *source, const vf_candidate *a,
                                 const vf_candidate *b)
{
    return vf_poses_apart(source, &a->pose, &b->pose) > source->size / 4;
}

/*
 * Sorts, and keeps the `most` best that lie over `apart` mm from a better one, a few rivals of the
 * very best, and the given family. Of poses that match about equally well, that which is turned
 * least from `given` leads.
 */
void vf_keep_best_distinct(GArray *all, const vf_subject *source, const vf_affine *given, int most,
                           double apart);

#endif
