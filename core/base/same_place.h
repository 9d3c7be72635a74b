#ifndef VF_CORE_SAME_PLACE_H
#define VF_CORE_SAME_PLACE_H

#include <math.h>
#include <voxflow/image.h>

static inline void vf_grid_outer_corner(const vf_grid *grid, int corner, double point[3])
{
    vf_affine to_world = vf_grid_index_to_world(grid);
    for (int axis = 0; axis < 3; axis++)
        point[axis] = corner >> axis & 1 ? (double)grid->size[axis] - 0.5 : -0.5;
    vf_affine_apply(&to_world, point, point);
}

/* The farthest that a corner of `a` lies from the nearest corner of `b`. */
static inline double vf_gap_between_corners(const vf_grid *a, const vf_grid *b)
{
    double farthest = 0;
    for (int corner = 0; corner < 8; corner++) {
        double p[3], q[3], nearest = INFINITY;
        vf_grid_outer_corner(a, corner, p);
        for (int other = 0; other < 8; other++) {
            vf_grid_outer_corner(b, other, q);
            nearest = fmin(nearest, hypot(hypot(p[0] - q[0], p[1] - q[1]), p[2] - q[2]));
        }
        farthest = fmax(farthest, nearest);
    }
    return farthest;
}

/*
 * Whether two grids fill the same box of the world, to within the largest voxel, as an image does
 * after it is resampled or reoriented. False if either is NULL.
 */
static inline bool vf_grids_fill_same_box(const vf_grid *a, const vf_grid *b)
{
    if (!a || !b)
        return false;
    double slack = 0;
    for (int axis = 0; axis < 3; axis++)
        slack = fmax(slack, fmax(a->spacing[axis], b->spacing[axis]));
    return vf_gap_between_corners(a, b) <= slack && vf_gap_between_corners(b, a) <= slack;
}

#endif
