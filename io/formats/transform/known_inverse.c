#include "io/formats/transform/known_inverse.h"

#include <math.h>

enum { PER_AXIS = 9, SAMPLES = PER_AXIS * PER_AXIS * PER_AXIS };

static const vf_transform_step *only_field(const vf_transform *transform)
{
    const vf_transform_step *step = vf_transform_step_at(transform, 0);
    bool is_field = step->kind == VF_STEP_FIELD && !step->inverted;
    return is_field && vf_transform_step_count(transform) == 1 ? step : NULL;
}

static double mean_distance(const double *a, const double *b)
{
    double sum = 0;
    for (int i = 0; i < 3 * SAMPLES; i += 3)
        sum += fmax(hypot(hypot(a[i] - b[i], a[i + 1] - b[i + 1]), a[i + 2] - b[i + 2]), 0);
    return sum / SAMPLES;
}

/* Sends points of the grid's middle half there and back. */
static vf_status check_round_trip(const vf_transform *transform, const vf_transform *inverse,
                                  const vf_grid *grid, vf_error **err)
{
    double start[3 * SAMPLES], there[3 * SAMPLES], back[3 * SAMPLES];
    vf_affine to_world = vf_grid_index_to_world(grid);
    for (size_t i = 0; i < SAMPLES; i++) {
        double *point = start + 3 * i;
        for (size_t axis = 0, rest = i; axis < 3; axis++, rest /= PER_AXIS)
            point[axis] = (double)(grid->size[axis] - 1) *
                          (0.25 + 0.5 * (double)(rest % PER_AXIS) / (PER_AXIS - 1));
        vf_affine_apply(&to_world, point, point);
    }
    VF_TRY(vf_transform_points(transform, VF_FIXED, start, SAMPLES, there, err));
    VF_TRY(vf_transform_points(inverse, VF_FIXED, there, SAMPLES, back, err));
    double moved = mean_distance(start, there), missed = mean_distance(start, back);
    if (missed <= fmax(moved / 2, grid->spacing[0] / 10))
        return VF_OK;
    return vf_fail(err, VF_EDATA,
                   "it does not undo the field: points that move by %.2g mm on average come back "
                   "%.2g mm from their start; give the InverseWarp of the same registration",
                   moved, missed);
}

vf_status vf_transform_with_inverse(const vf_transform *transform, const vf_transform *inverse,
                                    vf_transform **out, vf_error **err)
{
    if (!only_field(transform) || !only_field(inverse))
        return vf_fail(
            err, VF_EDATA,
            "inverse= joins two displacement fields, such as ANTs' Warp and InverseWarp");
    vf_transform_step step = *only_field(transform);
    step.inverse_vectors = only_field(inverse)->vectors;
    VF_AUTO(vf_transform) joined = NULL;
    VF_TRY(vf_transform_new(vf_transform_dims(transform), &step, 1, &joined, err));
    const vf_grid *grid = &vf_image_shape(step.vectors)->grid;
    VF_TRY(check_round_trip(transform, inverse, grid, err));
    return vf_transform_with_grid(joined, VF_FIXED, grid, vf_transform_space(transform, VF_FIXED),
                                  out, err);
}
