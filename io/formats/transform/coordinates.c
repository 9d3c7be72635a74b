#include "io/formats/transform/coordinates.h"

#include "core/base/affine.h"
#include "io/common/geometry.h"
#include "io/common/notes.h"

vf_affine vf_affine_swap_ras_and_lps(const vf_affine *affine)
{
    vf_affine half = vf_affine_then(&VF_RAS_TO_LPS, affine);
    return vf_affine_then(&half, &VF_RAS_TO_LPS);
}

/*
 * Indices times the voxel size. FSL first reverses x in a right-handed grid, but not if the header
 * had no orientation at all.
 */
vf_affine vf_fsl_from_world(vf_registered image)
{
    const vf_grid *grid = image.grid;
    vf_affine to_index = vf_grid_world_to_index(grid), scale = { 0 };
    for (int axis = 0; axis < 3; axis++)
        scale.m[axis][axis] = grid->spacing[axis];
    bool is_oriented = !image.space || !g_str_equal(image.space->name, vf_space_names[0]);
    if (is_oriented && vf_grid_handedness(grid) > 0) {
        scale.m[0][0] = -grid->spacing[0];
        scale.m[0][3] = (double)(grid->size[0] - 1) * grid->spacing[0];
    }
    return vf_affine_then(&to_index, &scale);
}

bool vf_convention_is_fsl(vf_convention convention)
{
    return convention == VF_CONVENTION_FSL || convention == VF_CONVENTION_FSL_RELATIVE ||
           convention == VF_CONVENTION_FSL_ABSOLUTE;
}

vf_status vf_transform_between(const vf_affine *before, const vf_transform *transform,
                               const vf_affine *after, vf_transform **out, vf_error **err)
{
    vf_transform_step steps[VF_MAX_TRANSFORM_STEPS + 2];
    size_t count = 0;
    if (before)
        steps[count++] = (vf_transform_step){ .affine = *before };
    for (size_t i = 0; i < vf_transform_step_count(transform); i++)
        steps[count++] = *vf_transform_step_at(transform, i);
    steps[count++] = (vf_transform_step){ .affine = *after };
    VF_AUTO(vf_transform) result = NULL;
    VF_TRY(vf_transform_new(vf_transform_dims(transform), steps, count, &result, err));
    for (vf_side side = VF_FIXED; side <= VF_MOVING; side++)
        VF_TRY(vf_transform_learn(&result, side, vf_transform_side(transform, side), err));
    *out = VF_MOVE(result);
    return VF_OK;
}

vf_status vf_transform_learn(vf_transform **transform, vf_side side, vf_registered image,
                             vf_error **err)
{
    if (!image.grid || vf_transform_grid(*transform, side))
        return VF_OK;
    vf_transform *knowing = NULL;
    VF_TRY(vf_transform_with_grid(*transform, side, image.grid, image.space, &knowing, err));
    vf_transform_unref(*transform);
    *transform = knowing;
    return VF_OK;
}

vf_registered vf_transform_side(const vf_transform *transform, vf_side side)
{
    return (vf_registered){ vf_transform_grid(transform, side),
                            vf_transform_space(transform, side) };
}
