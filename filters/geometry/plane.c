#include "filters/geometry/plane.h"

vf_grid vf_plane_across(const vf_grid *grid, int axis, double index, double thickness)
{
    vf_grid layer = *grid;
    vf_affine to_world = vf_grid_index_to_world(grid);
    double first[3] = { 0 };
    first[axis] = index;
    vf_affine_apply(&to_world, first, layer.origin);
    layer.size[axis] = 1;
    layer.spacing[axis] *= thickness;
    if (grid->dims == 2)
        return layer;

    vf_grid plane = layer;
    plane.dims = 2;
    const int sources[3] = { axis == 0 ? 1 : 0, axis == 2 ? 1 : 2, axis };
    for (int k = 0; k < 3; k++) {
        plane.size[k] = layer.size[sources[k]];
        plane.spacing[k] = layer.spacing[sources[k]];
        /* x, z, y would be of the other hand, and turning the normal moves no voxel. */
        double sign = sources[k] == 1 && k == 2 ? -1 : 1;
        for (int row = 0; row < 3; row++)
            plane.direction[3 * row + k] = sign * layer.direction[3 * row + sources[k]] + 0.0;
    }
    return plane;
}
