/* Small facts about affine maps that the engine and the filters share. */
#ifndef VF_CORE_AFFINE_H
#define VF_CORE_AFFINE_H

#include <voxflow/image.h>

#define VF_IDENTITY ((vf_affine){ { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } })

static inline double vf_affine_determinant(const vf_affine *affine)
{
    const double(*m)[4] = affine->m;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) +
           m[0][1] * (m[1][2] * m[2][0] - m[1][0] * m[2][2]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

static inline bool vf_affine_has_inverse(const vf_affine *affine)
{
    vf_shape shape = { vf_grid_make(3, 1, 1, 1), VF_U8, 1 };
    vf_grid_place(&shape.grid, affine);
    return vf_shape_validate(&shape, NULL) == VF_OK;
}

static inline vf_affine vf_grid_world_to_index(const vf_grid *grid)
{
    vf_affine to_world = vf_grid_index_to_world(grid);
    return vf_affine_invert(&to_world);
}

#endif
