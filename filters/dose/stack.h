/*
 * The parallel contours of one structure, filled in on a fine lattice. A position is two lattice
 * coordinates and a height in mm. The lattice's border is outside in every plane.
 */
#ifndef VF_FILTERS_DOSE_STACK_H
#define VF_FILTERS_DOSE_STACK_H

#include "filters/dose/outline.h"

#include <glib.h>

typedef struct vf_stack_plane {
    vf_plane_outline *outline;
    uint8_t *inside; /* for each point of the lattice */
    double area;     /* in points */
    double height;
    double thickness[2]; /* of its slab, below and above */
    bool is_joined[2];   /* its slab touches that of the plane below, and above */
} vf_stack_plane;

typedef struct vf_contour_stack {
    vf_stack_plane *planes;
    size_t count;
    int64_t size[2];
    double step; /* mm between points */
    vf_affine to_world;
} vf_contour_stack;

bool vf_slabs_are_parallel(const vf_slab *slabs, size_t count);

/* Points are at most `widest_step` mm apart, unless that takes too many. Clear it if this fails. */
vf_status vf_contour_stack_fill(const vf_slab *slabs, size_t count, double widest_step,
                                vf_contour_stack *stack, vf_error **err);
void vf_contour_stack_clear(vf_contour_stack *stack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_contour_stack, vf_contour_stack_clear)

/* Whether a position is inside however the surface runs between the planes. */
bool vf_contour_stack_surely_holds(const vf_contour_stack *stack, const double position[3]);

#endif
