#include "support.h"

#include <math.h>

static vf_grid oblique_grid(void)
{
    vf_grid grid = vf_grid_make(3, 100, 80, 60);
    vf_grid_place(&grid,
                  &(vf_affine){ { { 0.6, -1.6, 0, 10 }, { 0.8, 1.2, 0, -20 }, { 0, 0, -3, 30 } } });
    return grid;
}

Test(grids, a_matrix_splits_into_spacing_and_direction)
{
    vf_grid grid = oblique_grid();
    cr_expect_float_eq(grid.spacing[1], 2, 1e-15);
    cr_expect_float_eq(grid.direction[1], -0.8, 1e-15);
    cr_expect_float_eq(vf_grid_voxel_volume(&grid), 6, 1e-14);

    vf_affine to_world = vf_grid_index_to_world(&grid), to_index = vf_affine_invert(&to_world);
    double index[3];
    vf_affine_apply(&to_index, (double[]){ 10 + 0.6 - 3.2, -20 + 0.8 + 2.4, 21 }, index);
    for (int axis = 0; axis < 3; axis++)
        cr_expect_float_eq(index[axis], axis + 1, 1e-12);
}

Test(grids, match_when_their_corners_are_within_a_thousandth_of_a_voxel)
{
    vf_grid grid = oblique_grid(), near = grid, far = grid, stretched = grid;
    near.origin[2] += 0.0029;
    far.origin[2] += 0.0031;
    stretched.spacing[0] *= 1 + 2e-5;
    cr_expect(vf_grid_matches(&grid, &near));
    cr_expect(!vf_grid_matches(&grid, &far));
    cr_expect(!vf_grid_matches(&grid, &stretched));
}

Test(grids, unsound_shapes_are_refused)
{
    vf_shape shape = { vf_grid_make(3, 1 << 20, 1 << 20, 1 << 20), VF_U8, 1 };
    ASSERT_FAILS(vf_shape_validate(&shape, &error), VF_EDATA, "past the limit");
    shape.grid = vf_grid_make(3, 4, 0, 4);
    ASSERT_FAILS(vf_shape_validate(&shape, &error), VF_EDATA, "not 0");
    shape.grid = vf_grid_make(3, 4, 4, 4);
    shape.grid.direction[0] = 0;
    ASSERT_FAILS(vf_shape_validate(&shape, &error), VF_EDATA, "singular");
}

Test(types, storing_rounds_and_saturates)
{
    const double given[] = { 0.5, 1.5, -2.5, 1e30, -1e30, NAN };
    const int64_t expected[] = { 0, 2, -2, INT64_MAX, INT64_MIN, 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
        int64_t stored = 1;
        vf_type_store(VF_I64, &stored, 0, given[i]);
        cr_expect_eq(stored, expected[i]);
    }
}
