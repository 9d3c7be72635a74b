/* A k-d tree of voxel indices, which finds the distance in mm to the nearest of them. */
#ifndef VF_FILTERS_NEAREST_POINT_H
#define VF_FILTERS_NEAREST_POINT_H

#include <stddef.h>
#include <stdint.h>

typedef struct vf_point {
    int32_t index[3];
    int32_t split_axis; /* set for the points that divide a branch of the tree */
} vf_point;

typedef struct vf_point_tree {
    const vf_point *points;
    size_t count;
    const double *spacing;
    const vf_point *last_found; /* neighbouring queries mostly share their answer */
} vf_point_tree;

/* Reorders the points, which the tree goes on using. */
vf_point_tree vf_point_tree_make(vf_point *points, size_t count, const double spacing[3]);

/* Infinite if the tree is empty. */
double vf_point_tree_distance(vf_point_tree *tree, const vf_point *from);

#endif
