/* Which rows of two tables of points belong together. */
#ifndef VF_FILTERS_ALIGNMENT_PAIRS_H
#define VF_FILTERS_ALIGNMENT_PAIRS_H

#include "filters/alignment/fit.h"

typedef struct vf_pairs {
    size_t count;
    vf_xyz *moving, *fixed;
    size_t *rows; /* in the table of moving points */
    char **names; /* of each of that table's rows; NULL if it has none */
} vf_pairs;

void vf_pairs_clear(vf_pairs *pairs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_pairs, vf_pairs_clear)

/*
 * Pairs the points of the job's first two inputs: by name if `uses_names` and they share any, else
 * by row. A point without a position or a partner is left out, with a warning. *out starts zeroed.
 */
vf_status vf_pair_points(vf_job *job, bool uses_names, vf_pairs *out);

#endif
