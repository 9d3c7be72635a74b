/* Where a set of points lies, and how far it reaches. */
#ifndef VF_FILTERS_ALIGNMENT_SPREAD_H
#define VF_FILTERS_ALIGNMENT_SPREAD_H

#include "filters/alignment/xyz.h"

typedef struct vf_spread {
    vf_xyz centre;
    double radius;        /* the root mean square of the distances from the centre */
    vf_xyz axes[3];       /* the principal ones, right-handed, and the widest first */
    double deviations[3]; /* along them */
} vf_spread;

/* There is at least one point. */
vf_spread vf_spread_of(const vf_xyz *points, size_t count);

#endif
