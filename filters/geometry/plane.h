/* 2D grids that lie in a volume. */
#ifndef VF_FILTERS_PLANE_H
#define VF_FILTERS_PLANE_H

#include <voxflow/image.h>

/*
 * The layer across `axis` that is centred on `index` and `thickness` voxels thick. That of a volume
 * is 2D, with the two other axes in their order. A 2D grid keeps its axes.
 */
vf_grid vf_plane_across(const vf_grid *grid, int axis, double index, double thickness);

/* Which axis of `grid` becomes axis `k` of that layer. */
int vf_plane_source_axis(const vf_grid *grid, int axis, int k);

/*
 * The plane with a pixel on `point`, or on the middle of `grid` if that is NULL, which covers all
 * of `grid` as seen along `normal`. It is turned like the nearest radiological view.
 */
vf_grid vf_plane_through(const vf_grid *grid, const double *point, const double normal[3],
                         double spacing);

#endif
