/* Between the geometry that headers state and grids. */
#ifndef VF_IO_GEOMETRY_H
#define VF_IO_GEOMETRY_H

#include "core/base/error.h"

#include <voxflow/image.h>

/* As vf_grid_place. An axis of one voxel may lack a vector; it gets one square to the others. */
void vf_grid_place_stated(vf_grid *grid, const vf_affine *index_to_world);

/* Changes the sign of a world axis, as between LPS and RAS. */
void vf_affine_mirror(vf_affine *affine, int world_axis);

double vf_grid_handedness(const vf_grid *grid);
bool vf_grid_is_sheared(const vf_grid *grid);

/* Whether its axes run otherwise than towards L, P and S. */
bool vf_grid_is_turned(const vf_grid *grid);

/* 2 for a 2D grid that two coordinates describe; else 3, so that a slice keeps its place. */
int vf_grid_stored_dims(const vf_grid *grid);

/* For formats without them: warns if origin or direction would be lost. */
void vf_warn_if_placed(const vf_grid *grid, const char *path, const vf_warnings *warnings);

#endif
