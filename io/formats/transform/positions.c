#include "io/formats/transform/positions.h"

#include "core/base/affine.h"
#include "core/base/parallel.h"

#include <glib.h>
#include <math.h>

/* The trend comes from a lattice over the middle half, since some programs leave the rim zero. */
enum { SAMPLES_PER_AXIS = 9 };

struct field {
    const vf_grid *grid;
    int dims;
    float *vectors;
    vf_affine from_vector, from_index, to_world, undo_trend;
};

static vf_status open_field(const vf_positions *positions, struct field *field, vf_error **err)
{
    const vf_shape *shape = vf_image_shape(positions->vectors);
    *field = (struct field){ &shape->grid, shape->components, .from_vector = positions->from_vector,
                             .to_world = vf_grid_index_to_world(&shape->grid) };
    field->from_index = vf_affine_then(&field->to_world, &positions->from_place);
    return vf_image_write(positions->vectors, (void **)&field->vectors, err);
}

static float *vector_at(const struct field *field, const int64_t index[3])
{
    const int64_t *size = field->grid->size;
    return field->vectors + ((index[2] * size[1] + index[1]) * size[0] + index[0]) * field->dims;
}

/* Returns whether it is finite. */
static bool position_at(const struct field *field, const int64_t index[3], double position[3])
{
    const float *v = vector_at(field, index);
    double at[3] = { (double)index[0], (double)index[1], (double)index[2] }, place[3];
    vf_affine_apply(&field->from_vector, (double[]){ v[0], v[1], field->dims == 3 ? v[2] : 0 },
                    position);
    vf_affine_apply(&field->from_index, at, place);
    for (int axis = 0; axis < 3; axis++)
        position[axis] += place[axis];
    return isfinite(position[0] + position[1] + position[2]);
}

static void sample_index(const vf_grid *grid, int sample, int64_t index[3])
{
    for (int axis = 0; axis < 3; axis++, sample /= SAMPLES_PER_AXIS) {
        int64_t first = grid->size[axis] / 4, last = grid->size[axis] - 1 - first;
        index[axis] = first + (last - first) * (sample % SAMPLES_PER_AXIS) / (SAMPLES_PER_AXIS - 1);
    }
}

/* The least-squares fit from indices to positions, which is not finite if it is not determined. */
static vf_affine fit_to_indices(const struct field *field)
{
    /* Sums of an index's and a position's products with the index, and in column 3 of themselves.
     */
    vf_affine indices = { 0 }, positions = { 0 };
    double count = 0;
    for (int sample = 0; sample < SAMPLES_PER_AXIS * SAMPLES_PER_AXIS * SAMPLES_PER_AXIS;
         sample++) {
        int64_t index[3];
        double position[3];
        sample_index(field->grid, sample, index);
        if (!position_at(field, index, position))
            continue;
        count++;
        double at[4] = { (double)index[0], (double)index[1], (double)index[2], 1 };
        for (int i = 0; i < 12; i++) {
            double factor = at[i % 4];
            indices.m[i / 4][i % 4] += at[i / 4] * factor;
            positions.m[i / 4][i % 4] += position[i / 4] * factor;
        }
    }
    vf_affine spread = { 0 }, together = { 0 }, centred = VF_IDENTITY;
    for (int i = 0; i < 3; i++) {
        centred.m[i][3] = -indices.m[i][3] / count;
        together.m[i][3] = positions.m[i][3] / count;
        for (int j = 0; j < 3; j++) {
            spread.m[i][j] = indices.m[i][j] - indices.m[i][3] * indices.m[j][3] / count;
            together.m[i][j] = positions.m[i][j] - positions.m[i][3] * indices.m[j][3] / count;
        }
        /* Along an axis of one voxel, positions are taken to follow the grid. */
        for (int j = 0; j < 3; j++)
            if (field->grid->size[j] == 1) {
                spread.m[j][j] = 1;
                together.m[i][j] = field->to_world.m[i][j];
            }
    }
    vf_affine unspread = vf_affine_invert(&spread), scaled = vf_affine_then(&centred, &unspread);
    return vf_affine_then(&scaled, &together);
}

static vf_affine trend_of(const struct field *field)
{
    vf_affine to_index = vf_affine_invert(&field->to_world), fit = fit_to_indices(field);
    vf_affine trend = vf_affine_then(&to_index, &fit);
    for (int i = 0; i < 4 && field->dims == 2; i++) {
        trend.m[2][i] = i == 2;
        trend.m[i % 2][2] = 0;
    }
    return trend;
}

vf_status vf_positions_distortion(const vf_positions *positions, double *distortion, vf_error **err)
{
    struct field field;
    VF_TRY(open_field(positions, &field, err));
    vf_affine trend = trend_of(&field);
    /* The norm of MᵀM − I, for the trend's matrix M. */
    double squares = 0;
    for (int i = 0; i < 9; i++) {
        double product = -(i / 3 == i % 3);
        for (int row = 0; row < 3; row++)
            product += trend.m[row][i / 3] * trend.m[row][i % 3];
        squares += product * product;
    }
    *distortion = sqrt(squares);
    return VF_OK;
}

static void subtract_trend(void *user, size_t slice)
{
    const struct field *field = user;
    int64_t index[3] = { 0, 0, (int64_t)slice };
    for (index[1] = 0; index[1] < field->grid->size[1]; index[1]++) {
        for (index[0] = 0; index[0] < field->grid->size[0]; index[0]++) {
            double position[3];
            double place[3] = { (double)index[0], (double)index[1], (double)index[2] };
            position_at(field, index, position);
            vf_affine_apply(&field->undo_trend, position, position);
            vf_affine_apply(&field->to_world, place, place);
            for (int c = 0; c < field->dims; c++)
                vector_at(field, index)[c] = (float)(position[c] - place[c]);
        }
    }
}

vf_status vf_positions_to_transform(const vf_positions *positions, vf_transform_step_kind kind,
                                    vf_transform **out, vf_error **err)
{
    struct field field;
    VF_TRY(open_field(positions, &field, err));
    vf_affine trend = trend_of(&field);
    /* Undoing a trend that nearly flattens the grid would cost the displacements their precision.
     */
    if (!vf_affine_has_inverse(&trend) || fabs(vf_affine_determinant(&trend)) < 1e-3)
        trend = VF_IDENTITY;
    field.undo_trend = vf_affine_invert(&trend);
    vf_parallel_for((size_t)field.grid->size[2], subtract_trend, &field);
    vf_transform_step steps[] = { { kind, .vectors = positions->vectors }, { .affine = trend } };
    return vf_transform_new(field.dims, steps, G_N_ELEMENTS(steps), out, err);
}
