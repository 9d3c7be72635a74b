/* A branch as a smooth curve through the middles of the tube's cross-sections. */
#ifndef VF_FILTERS_BRANCH_SHAPE_H
#define VF_FILTERS_BRANCH_SHAPE_H

#include "filters/labels/centre/line_graph.h"

typedef struct vf_line_point {
    double place[3];
    double depth, radius;
    bool is_measured; /* it has a cross-section of its own, as it has not within a fork */
} vf_line_point;

/* A GArray of vf_line_point, about a voxel apart. A free end is drawn out to the surface. */
GArray *vf_shape_branch(const vf_line_graph *graph, const GArray *voxels);

/* The length of that curve, in mm. */
double vf_branch_length(const vf_line_graph *graph, const GArray *voxels);

#endif
