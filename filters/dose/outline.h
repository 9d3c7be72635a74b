/* The polygons of one plane, on a lattice whose points have whole coordinates. */
#ifndef VF_FILTERS_DOSE_OUTLINE_H
#define VF_FILTERS_DOSE_OUTLINE_H

#include "core/private/contours.h"

typedef struct vf_plane_outline vf_plane_outline;

/* `to_lattice` takes the slab's own coordinates there. */
vf_plane_outline *vf_plane_outline_new(const vf_slab *slab, const vf_affine *to_lattice);

/* Accepts NULL. */
void vf_plane_outline_free(vf_plane_outline *outline);

/* Sets the points inside to 1, in zeroed rows that hold all of it. Returns how many they are. */
int64_t vf_plane_outline_fill(const vf_plane_outline *outline, int64_t width, uint8_t *inside);

/* To the nearest edge. It is fastest if one point lies near the one before. */
double vf_plane_outline_distance(vf_plane_outline *outline, double x, double y);

#endif
