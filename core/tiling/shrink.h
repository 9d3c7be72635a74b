/* Making a coarser level of an image. */
#ifndef VF_CORE_TILING_SHRINK_H
#define VF_CORE_TILING_SHRINK_H

#include <math.h>
#include <voxflow/region.h>

/* The grid whose voxels span `factor` of the given ones, from the same outer corner. */
static inline vf_grid vf_grid_coarsened(const vf_grid *fine, const double factor[3])
{
    vf_grid grid = *fine;
    double first_centre[3];
    for (int axis = 0; axis < 3; axis++) {
        grid.size[axis] = (int64_t)fmax(ceil((double)fine->size[axis] / factor[axis] - 1e-6), 1);
        grid.spacing[axis] *= factor[axis];
        first_centre[axis] = (factor[axis] - 1) / 2;
    }
    vf_affine to_world = vf_grid_index_to_world(fine);
    vf_affine_apply(&to_world, first_centre, grid.origin);
    return grid;
}

/*
 * A lazy image on vf_grid_coarsened, from the coarsest level that is fine enough. A voxel is the
 * mean over its area, or for labels the one at its centre. Slices are kept. The caller owns *out.
 */
vf_status vf_image_shrunk(vf_image *image, double factor, vf_image **out, vf_error **err);

#endif
