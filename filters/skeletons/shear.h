/* Grids whose axes are not perpendicular, as from a tilted gantry or an affine registration. */
#ifndef VF_FILTERS_SHEAR_H
#define VF_FILTERS_SHEAR_H

#include <voxflow/lengths.h>

/*
 * For a filter that combines steps along several axes of its first input into one length. It
 * refuses a sheared grid, and names the remedy. Axes of one voxel do not count.
 */
vf_status vf_check_right_angles(vf_plan *plan);

/* The same for a filter that works only within each slice. */
vf_status vf_check_right_angles_in_slices(vf_plan *plan);

/*
 * A grid with perpendicular axes that covers `grid`. It keeps the direction of the rows, the planes
 * of the slices and the volume of a voxel.
 */
vf_grid vf_grid_orthogonal(const vf_grid *grid);

/* The distance between neighbouring layers across an axis, which shear makes less than spacing. */
double vf_layer_distance(const vf_grid *grid, int axis);

/* The same voxels, with each axis of one voxel turned perpendicular to the others. */
vf_grid vf_grid_with_upright_flat_axes(const vf_grid *grid);

#endif
