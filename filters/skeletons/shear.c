#include "filters/skeletons/shear.h"

#include <glib.h>
#include <math.h>

/* Lengths then err by at most 0.1% a pair of axes. Cosines rounded to three digits stay below. */
static const double greatest_cosine = 0.002;

static double cosine_between(const vf_grid *grid, int first, int second)
{
    const double *d = grid->direction;
    return d[first] * d[second] + d[3 + first] * d[3 + second] + d[6 + first] * d[6 + second];
}

static vf_status check_axes(vf_plan *plan, const bool counts[3], const char *other_remedy)
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    for (int first = 0; first < 2; first++) {
        for (int second = first + 1; second < 3; second++) {
            double cosine = fabs(cosine_between(grid, first, second));
            if (counts[first] && counts[second] && grid->size[first] > 1 &&
                grid->size[second] > 1 && cosine > greatest_cosine)
                return vf_fail(
                    vf_plan_error(plan), VF_EDATA,
                    "the grid is sheared by %.3g degrees between %c and %c, so lengths "
                    "in mm would be wrong; put `resample orthogonal=true` first%s. To save such a "
                    "copy: `voxflow apply IN resample orthogonal=true -o OUT`",
                    asin(fmin(cosine, 1)) * 180 / G_PI, "xyz"[first], "xyz"[second], other_remedy);
        }
    }
    return VF_OK;
}

vf_status vf_check_right_angles(vf_plan *plan)
{
    return check_axes(plan, (bool[]){ true, true, true }, "");
}

vf_status vf_check_right_angles_in_slices(vf_plan *plan)
{
    return check_axes(plan, (bool[]){ true, true, false }, "");
}

vf_status vf_plan_round_lengths(vf_plan *plan, const char *key, const vf_lengths *lengths,
                                double voxels[3])
{
    VF_TRY(vf_plan_voxels(plan, key, lengths, voxels));
    bool in_mm[3];
    for (int axis = 0; axis < 3; axis++)
        in_mm[axis] = voxels[axis] > 0 && !lengths->in_voxels[MIN(axis, lengths->count - 1)];
    return check_axes(plan, in_mm, ", or give lengths in vox");
}

/* Gram and Schmidt's method, for the axes in this order. */
static vf_grid straighten(const vf_grid *grid, const int order[3])
{
    vf_grid straight = *grid;
    double *d = straight.direction;
    for (int i = 0; i < 3; i++) {
        int axis = order[i];
        for (int before = 0; before < i; before++) {
            double cosine = cosine_between(&straight, axis, order[before]);
            for (int row = 0; row < 9; row += 3)
                d[row + axis] -= cosine * d[row + order[before]];
        }
        double length = sqrt(cosine_between(&straight, axis, axis));
        for (int row = 0; row < 9; row += 3)
            d[row + axis] /= length;
        straight.spacing[axis] *= length;
    }
    return straight;
}

/* Axes of one voxel come last, since no voxel's place depends on them. */
static void order_axes(const vf_grid *grid, int order[3])
{
    int count = 0;
    for (int flat = 0; flat < 2; flat++) {
        for (int axis = 0; axis < 3; axis++) {
            if ((grid->size[axis] == 1) == flat)
                order[count++] = axis;
        }
    }
}

vf_grid vf_grid_orthogonal(const vf_grid *grid)
{
    int order[3] = { 0 };
    order_axes(grid, order);
    vf_grid straight = straighten(grid, order);
    vf_affine from = vf_grid_index_to_world(grid), to_world = vf_grid_index_to_world(&straight);
    vf_affine to_index = vf_affine_invert(&to_world), map = vf_affine_then(&from, &to_index);
    double first[3];
    for (int axis = 0; axis < 3; axis++) {
        double low = 0, high = 0;
        for (int old = 0; old < 3; old++) {
            double reach = map.m[axis][old] * (double)(grid->size[old] - 1);
            low += fmin(reach, 0);
            high += fmax(reach, 0);
        }
        first[axis] = round(low);
        straight.size[axis] = (int64_t)fmin(round(high) - first[axis] + 1, 0x1p53);
    }
    vf_affine_apply(&to_world, first, straight.origin);
    return straight;
}

vf_grid vf_grid_with_upright_flat_axes(const vf_grid *grid)
{
    vf_grid upright = *grid, straight = vf_grid_orthogonal(grid);
    for (int i = 0; i < 9; i++) {
        if (grid->size[i % 3] == 1)
            upright.direction[i] = straight.direction[i];
    }
    return upright;
}

double vf_layer_distance(const vf_grid *grid, int axis)
{
    vf_grid upright = vf_grid_with_upright_flat_axes(grid);
    return straighten(&upright, (int[]){ (axis + 1) % 3, (axis + 2) % 3, axis }).spacing[axis];
}
