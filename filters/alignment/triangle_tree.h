/* A tree of boxes around a mesh's triangles, which finds the nearest point of its surface. */
#ifndef VF_FILTERS_ALIGNMENT_TRIANGLE_TREE_H
#define VF_FILTERS_ALIGNMENT_TRIANGLE_TREE_H

#include "filters/alignment/surface_samples.h"

typedef struct vf_triangle_tree vf_triangle_tree;

/* It goes on using the surface, which has triangles. The caller owns *out. */
vf_status vf_triangle_tree_new(const vf_surface *surface, vf_triangle_tree **out, vf_error **err);

void vf_triangle_tree_free(vf_triangle_tree *tree);
VF_DEFINE_AUTO(vf_triangle_tree, vf_triangle_tree_free)

typedef struct vf_nearest {
    double distance;
    vf_xyz away; /* the unit direction in which the distance grows */
    size_t triangle;
} vf_nearest;

/*
 * The distance found is at most `slack` times the true one; above 1 that spares most of the search
 * from far away. A triangle that is likely to be near, as `guess`, does so from nearby.
 */
vf_nearest vf_nearest_on_surface(const vf_triangle_tree *tree, vf_xyz point, double slack,
                                 size_t guess);

#endif
