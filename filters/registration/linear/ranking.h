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

/*
 * Sorts, and keeps the `most` best that lie over `apart` mm from a better one, and the given
 * family. Of poses that match about equally well, that which is turned least from `given` leads.
 */
void vf_keep_best_distinct(GArray *all, const vf_subject *source, const vf_affine *given, int most,
                           double apart);

#endif
