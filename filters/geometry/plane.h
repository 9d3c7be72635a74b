/* The grid of what is left when one axis of an image is taken away. */
#ifndef VF_FILTERS_PLANE_H
#define VF_FILTERS_PLANE_H

#include <voxflow/image.h>

/*
 * The layer across `axis` that is centred on `index` and `thickness` voxels thick. That of a volume
 * is 2D, with the two other axes in their order. A 2D grid keeps its axes.
 */
vf_grid vf_plane_across(const vf_grid *grid, int axis, double index, double thickness);

#endif
