#include "filters/geometry/plane.h"

#include "filters/skeletons/common.h"

int vf_plane_source_axis(const vf_grid *grid, int axis, int k)
{
    if (grid->dims == 2)
        return k;
    return k == 2 ? axis : k + (k >= axis);
}

vf_grid vf_plane_across(const vf_grid *grid, int axis, double index, double thickness)
{
    vf_grid layer = *grid;
    vf_affine to_world = vf_grid_index_to_world(grid);
    double first[3] = { 0 };
    first[axis] = index;
    vf_affine_apply(&to_world, first, layer.origin);
    layer.size[axis] = 1;
    layer.spacing[axis] *= thickness;

    vf_grid plane = layer;
    plane.dims = 2;
    for (int k = 0; k < 3; k++) {
        int source = vf_plane_source_axis(grid, axis, k);
        plane.size[k] = layer.size[source];
        plane.spacing[k] = layer.spacing[source];
        /* x, z, y would be of the other hand, and turning the normal moves no voxel. */
        double sign = source == 1 && k == 2 ? -1 : 1;
        for (int row = 0; row < 3; row++)
            plane.direction[3 * row + k] = sign * layer.direction[3 * row + source] + 0.0;
    }
    return plane;
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void normalize(double v[3])
{
    double length = hypot(hypot(v[0], v[1]), v[2]);
    for (int i = 0; i < 3; i++)
        v[i] /= length;
}

/* The unit vectors to the right of, down and into the picture. */
static void view_axes(const double normal[3], double axes[3][3])
{
    static const double rightwards[3][3] = { { 0, 1, 0 }, { 1, 0, 0 }, { 1, 0, 0 } };
    static const double inwards_sign[3] = { -1, 1, 1 };
    int nearest = 2;
    for (int i = 1; i >= 0; i--)
        nearest = fabs(normal[i]) > fabs(normal[nearest]) ? i : nearest;

    double *right = axes[0], *down = axes[1], *inwards = axes[2];
    for (int i = 0; i < 3; i++)
        inwards[i] = normal[i] * copysign(1, normal[nearest]) * inwards_sign[nearest];
    normalize(inwards);
    for (int i = 0; i < 3; i++)
        right[i] = rightwards[nearest][i] - dot(rightwards[nearest], inwards) * inwards[i];
    normalize(right);
    for (int i = 0; i < 3; i++)
        down[i] =
            inwards[(i + 1) % 3] * right[(i + 2) % 3] - inwards[(i + 2) % 3] * right[(i + 1) % 3];
}

vf_grid vf_plane_through(const vf_grid *grid, const double *point, const double normal[3],
                         double spacing)
{
    vf_affine to_world = vf_grid_index_to_world(grid);
    double half[3], middle[3], to_middle[3], axes[3][3];
    for (int axis = 0; axis < 3; axis++)
        half[axis] = ((double)grid->size[axis] - 1) / 2;
    vf_affine_apply(&to_world, half, middle);
    view_axes(normal, axes);

    vf_grid plane = vf_grid_make(2, 1, 1, 1);
    for (int i = 0; i < 3; i++) {
        plane.spacing[i] = spacing;
        plane.origin[i] = point ? point[i] : middle[i];
        to_middle[i] = middle[i] - plane.origin[i];
        for (int k = 0; k < 3; k++)
            plane.direction[3 * i + k] = axes[k][i] + 0.0;
    }
    for (int k = 0; k < 2; k++) {
        double centre = dot(to_middle, axes[k]) / spacing, reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            double step[3] = { to_world.m[0][axis], to_world.m[1][axis], to_world.m[2][axis] };
            reach += fabs(dot(step, axes[k])) * half[axis] / spacing;
        }
        double first = floor(centre - reach + VF_LENGTH_SLACK);
        double last = ceil(centre + reach - VF_LENGTH_SLACK);
        plane.size[k] = (int64_t)CLAMP(last - first + 1, 1, 0x1p53);
        for (int i = 0; i < 3; i++)
            plane.origin[i] += first * spacing * axes[k][i];
    }
    return plane;
}
