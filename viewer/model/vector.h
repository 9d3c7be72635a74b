/* Points, directions and boxes in LPS millimetres, and rectangles on the screen. */
#ifndef VF_VIEWER_VECTOR_H
#define VF_VIEWER_VECTOR_H

#include <math.h>
#include <voxflow/image.h>

typedef union vec3 {
    struct {
        double x, y, z;
    };
    double at[3];
} vec3;

typedef struct vf_box {
    vec3 low, high;
} vf_box;

/* In points from the top left. A point is one pixel, or more on a high-DPI screen. */
typedef struct vf_point {
    float x, y;
} vf_point;

typedef struct vf_rect {
    float x, y, width, height;
} vf_rect;

#define VEC3(x, y, z) ((vec3){ { x, y, z } })
#define VF_EMPTY_BOX                                                                               \
    ((vf_box){ VEC3(INFINITY, INFINITY, INFINITY), VEC3(-INFINITY, -INFINITY, -INFINITY) })

static inline vec3 vec3_scale(vec3 a, double factor)
{
    return VEC3(a.x * factor, a.y * factor, a.z * factor);
}

/* a + b * factor */
static inline vec3 vec3_move(vec3 a, vec3 b, double factor)
{
    return VEC3(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

static inline vec3 vec3_minus(vec3 a, vec3 b)
{
    return vec3_move(a, b, -1);
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return VEC3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(vec3 a)
{
    return sqrt(vec3_dot(a, a));
}

static inline vec3 vec3_unit(vec3 a)
{
    return vec3_scale(a, 1 / vec3_length(a));
}

static inline int vec3_longest_axis(vec3 a)
{
    int longest = fabs(a.y) > fabs(a.x);
    return fabs(a.z) > fabs(a.at[longest]) ? 2 : longest;
}

static inline vec3 vf_grid_axis(const vf_grid *grid, int axis)
{
    return VEC3(grid->direction[axis], grid->direction[3 + axis], grid->direction[6 + axis]);
}

static inline vec3 vf_index_to_world(const vf_grid *grid, vec3 index)
{
    vf_affine to_world = vf_grid_index_to_world(grid);
    vf_affine_apply(&to_world, index.at, index.at);
    return index;
}

static inline vec3 vf_world_to_index(const vf_grid *grid, vec3 point)
{
    vf_affine to_world = vf_grid_index_to_world(grid), to_index = vf_affine_invert(&to_world);
    vf_affine_apply(&to_index, point.at, point.at);
    return point;
}

static inline void vf_box_include(vf_box *box, vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        box->low.at[axis] = fmin(box->low.at[axis], point.at[axis]);
        box->high.at[axis] = fmax(box->high.at[axis], point.at[axis]);
    }
}

static inline vec3 vf_box_middle(vf_box box)
{
    return vec3_scale(vec3_move(box.low, box.high, 1), 0.5);
}

static inline vec3 vf_box_corner(vf_box box, int corner)
{
    return VEC3(corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                corner & 4 ? box.high.z : box.low.z);
}

static inline bool vf_rect_holds(vf_rect rect, vf_point point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

#endif
