/* Points through a transform, on the host and in double precision. */
#include "core/base/affine.h"
#include "core/base/parallel.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <voxflow/transform.h>

enum { POINTS_PER_TASK = 4096, MOST_ITERATIONS = 256 };

static const double solved_mm = 1e-7, good_enough_mm = 1e-3;
/* A B-spline's domain often ends exactly at the centres of an image's outer voxels. */
static const double border_slack = 1e-5;

struct step {
    const vf_transform_step *given;
    int dims;
    const vf_shape *shape;
    const void *vectors;
    vf_affine to_index;
};

/* Where a step takes a point, and its derivative there if the step is inverted. */
struct outcome {
    double point[3];
    vf_affine slope;
    bool inside; /* otherwise this is what the step would do if it went on as at its border */
};

struct taps {
    int count;
    int64_t index[4];
    double weight[4], slope[4];
    bool inside;
};

static struct taps linear_taps(double at, int64_t size)
{
    double last = (double)size - 1, held = MIN(MAX(at, 0), last);
    int64_t first = (int64_t)held;
    double t = held - (double)first, slope = held == at;
    return (struct taps){ 2,
                          { first, MIN(first + 1, size - 1) },
                          { 1 - t, t },
                          { -slope, slope },
                          at >= -0.5 && at < last + 0.5 };
}

static struct taps cubic_taps(double at, int64_t size)
{
    double held = MIN(MAX(at, 1), (double)size - 2), slope = held == at;
    int64_t second = MIN((int64_t)held, size - 3);
    double t = held - (double)second, s = 1 - t;
    return (struct taps){
        4,
        { second - 1, second, second + 1, second + 2 },
        { s * s * s / 6, 2. / 3 + t * t * (t / 2 - 1), 2. / 3 + s * s * (s / 2 - 1),
          t * t * t / 6 },
        { -slope * s * s / 2, slope * t * (1.5 * t - 2), slope * s * (2 - 1.5 * s),
          slope * t * t / 2 },
        fabs(held - at) <= border_slack,
    };
}

static double load(const struct step *step, int64_t index)
{
    vf_type type = step->shape->type;
    return type == VF_F32 ? ((const float *)step->vectors)[index]
                          : vf_type_load(type, step->vectors, (size_t)index);
}

/* One component, blended along x, y and z with the factors given for each. */
static double blend(const struct step *step, const struct taps taps[3], int component,
                    const double *const factors[3])
{
    const int64_t *size = step->shape->grid.size;
    double sum = 0;
    for (int k = 0; k < taps[2].count; k++) {
        for (int j = 0; j < taps[1].count; j++) {
            int64_t row = (taps[2].index[k] * size[1] + taps[1].index[j]) * size[0];
            double across = factors[2][k] * factors[1][j], along = 0;
            /* A neighbour without weight must not pass on its NaN. */
            for (int i = 0; i < taps[0].count && across != 0; i++) {
                double value = load(step, (row + taps[0].index[i]) * step->dims + component);
                along += factors[0][i] != 0 ? factors[0][i] * value : 0;
            }
            sum += across * along;
        }
    }
    return sum;
}

static struct outcome through_vectors(const struct step *step, const double point[3])
{
    const int64_t *size = step->shape->grid.size;
    struct outcome result = { .slope = step->given->affine, .inside = true };
    vf_affine_apply(&step->given->affine, point, result.point);
    struct taps taps[3] = { [2] = { 1, .weight = { 1 } } };
    double at[3];
    vf_affine_apply(&step->to_index, point, at);
    for (int axis = 0; axis < step->dims; axis++) {
        taps[axis] = step->given->kind == VF_STEP_FIELD ? linear_taps(at[axis], size[axis])
                                                        : cubic_taps(at[axis], size[axis]);
        result.inside &= taps[axis].inside;
    }
    const double *factors[3] = { taps[0].weight, taps[1].weight, taps[2].weight };
    for (int c = 0; c < step->dims; c++) {
        result.point[c] += blend(step, taps, c, factors);
        for (int axis = 0; axis < step->dims && step->given->inverted; axis++) {
            factors[axis] = taps[axis].slope;
            double per_index = blend(step, taps, c, factors);
            factors[axis] = taps[axis].weight;
            for (int column = 0; column < 3; column++)
                result.slope.m[c][column] += per_index * step->to_index.m[axis][column];
        }
    }
    return result;
}

/* Interpolates in a cell. Gives the value, and then its slope along each axis. */
static void blend_cell(const float *first, const int64_t strides[3], const double t[3],
                       double out[4])
{
    double slices[2], slopes_x[2], slopes_y[2];
    for (int k = 0; k < 2; k++, first += strides[2]) {
        const float *second = first + strides[1];
        double rise = (double)first[strides[0]] - *first;
        double next_rise = (double)second[strides[0]] - *second, row = *first + t[0] * rise;
        slopes_x[k] = rise + t[1] * (next_rise - rise);
        slopes_y[k] = *second + t[0] * next_rise - row;
        slices[k] = row + t[1] * slopes_y[k];
    }
    out[3] = slices[1] - slices[0];
    out[2] = slopes_y[0] + t[2] * (slopes_y[1] - slopes_y[0]);
    out[1] = slopes_x[0] + t[2] * (slopes_x[1] - slopes_x[0]);
    out[0] = slices[0] + t[2] * out[3];
}

/* As through_vectors, but several times as fast. False near a vector that is not finite. */
static bool through_float_field(const struct step *step, const double point[3], struct outcome *out)
{
    const int64_t *size = step->shape->grid.size;
    const float *first = step->vectors;
    int64_t strides[3] = { 0 }, stride = step->dims;
    double at[3], fractions[3] = { 0 };
    vf_affine_apply(&step->to_index, point, at);
    vf_affine_apply(&step->given->affine, point, out->point);
    out->slope = step->given->affine;
    out->inside = true;
    for (int axis = 0; axis < step->dims; stride *= size[axis++]) {
        double last = (double)size[axis] - 1, held = MIN(MAX(at[axis], 0), last);
        first += stride * (int64_t)held;
        fractions[axis] = held - (double)(int64_t)held;
        strides[axis] = held == at[axis] && held < last ? stride : 0;
        out->inside &= at[axis] >= -0.5 && at[axis] < last + 0.5;
    }
    for (int c = 0; c < step->dims; c++) {
        double found[4];
        blend_cell(first + c, strides, fractions, found);
        if (!isfinite(found[0]))
            return false;
        out->point[c] += found[0];
        for (int column = 0; column < 3 && step->given->inverted; column++)
            out->slope.m[c][column] += found[1] * step->to_index.m[0][column] +
                                       found[2] * step->to_index.m[1][column] +
                                       found[3] * step->to_index.m[2][column];
    }
    return true;
}

static struct outcome through_landmarks(const struct step *step, const double point[3])
{
    const vf_transform_step *given = step->given;
    struct outcome result = { .slope = given->affine, .inside = true };
    vf_affine_apply(&given->affine, point, result.point);
    for (size_t i = 0; i < given->landmarks; i++) {
        double away[3] = { 0 };
        for (int axis = 0; axis < step->dims; axis++)
            away[axis] = point[axis] - given->sources[3 * i + axis];
        double distance = sqrt(away[0] * away[0] + away[1] * away[1] + away[2] * away[2]);
        for (int c = 0; c < 3; c++) {
            result.point[c] += given->weights[3 * i + c] * distance;
            for (int axis = 0; axis < 3 && distance > 0; axis++)
                result.slope.m[c][axis] += given->weights[3 * i + c] * away[axis] / distance;
        }
    }
    return result;
}

static struct outcome through(const struct step *step, const double point[3])
{
    struct outcome result;
    if (step->given->kind == VF_STEP_FIELD && step->shape->type == VF_F32 &&
        through_float_field(step, point, &result))
        return result;
    return step->vectors ? through_vectors(step, point) : through_landmarks(step, point);
}

static double distance_between(const double a[3], const double b[3])
{
    double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return sqrt(x * x + y * y + z * z);
}

/*
 * Newton's method, whose stride is halved while it brings the point no nearer. A field's slope
 * jumps between its cells, so a short stride may lose a little to get across.
 */
static bool solve(const struct step *step, double point[3])
{
    vf_affine undo = vf_affine_invert(&step->given->affine);
    double guess[3], stride = 1;
    vf_affine_apply(&undo, point, guess);
    struct outcome best = through(step, guess);
    bool starts_inside = best.inside;
    double miss = distance_between(best.point, point);
    for (int i = 0; i < MOST_ITERATIONS && miss > solved_mm; i++) {
        vf_affine back = vf_affine_invert(&best.slope);
        double next[3];
        for (int row = 0; row < 3; row++) {
            next[row] = guess[row];
            for (int c = 0; c < 3; c++)
                next[row] += stride * back.m[row][c] * (point[c] - best.point[c]);
        }
        struct outcome tried = through(step, next);
        double allowed = stride < 0.1 && miss > good_enough_mm ? 1.25 * miss : miss;
        if (!(distance_between(tried.point, point) < allowed)) {
            stride /= 2;
            continue;
        }
        best = tried;
        miss = distance_between(best.point, point);
        stride = fmin(2 * stride, 1);
        memcpy(guess, next, sizeof guess);
    }
    if (!starts_inside && !best.inside) {
        vf_affine_apply(&undo, point, point);
        return true;
    }
    memcpy(point, guess, sizeof guess);
    return miss <= good_enough_mm && vf_affine_determinant(&best.slope) > 0;
}

struct walk {
    struct step steps[VF_MAX_TRANSFORM_STEPS];
    size_t step_count, point_count;
    const double *points;
    double *results;
};

static bool is_finite(const double point[3])
{
    return isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]);
}

static vf_status walk_point(const struct walk *walk, double point[3], vf_error **err)
{
    for (size_t i = 0; i < walk->step_count && is_finite(point); i++) {
        const struct step *step = &walk->steps[i];
        if (step->given->kind == VF_STEP_AFFINE) {
            vf_affine_apply(&step->given->affine, point, point);
        } else if (!step->given->inverted) {
            struct outcome result = through(step, point);
            if (result.inside)
                memcpy(point, result.point, sizeof result.point);
            else
                vf_affine_apply(&step->given->affine, point, point);
        } else if (!solve(step, point)) {
            return vf_fail(err, VF_EDATA,
                           "the transform folds near %.4g,%.4g,%.4g, so it has no inverse there",
                           point[0], point[1], point[2]);
        }
    }
    if (!is_finite(point))
        point[0] = point[1] = point[2] = NAN;
    return VF_OK;
}

static vf_status walk_points(void *user, size_t task, vf_error **err)
{
    const struct walk *walk = user;
    size_t end = MIN((task + 1) * POINTS_PER_TASK, walk->point_count);
    for (size_t i = task * POINTS_PER_TASK; i < end; i++) {
        memmove(walk->results + 3 * i, walk->points + 3 * i, 3 * sizeof(double));
        VF_TRY(walk_point(walk, walk->results + 3 * i, err));
    }
    return VF_OK;
}

vf_status vf_transform_points(const vf_transform *transform, vf_side from, const double *points,
                              size_t count, double *results, vf_error **err)
{
    VF_AUTO(vf_transform) inverse = NULL;
    if (from == VF_MOVING) {
        VF_TRY(vf_transform_invert(transform, &inverse, err));
        transform = inverse;
    }
    struct walk walk = { .step_count = vf_transform_step_count(transform),
                         .point_count = count,
                         .points = points };
    walk.results = results;
    for (size_t i = 0; i < walk.step_count; i++) {
        struct step *step = &walk.steps[i];
        *step = (struct step){ vf_transform_step_at(transform, i), vf_transform_dims(transform) };
        if (!step->given->vectors)
            continue;
        step->shape = vf_image_shape(step->given->vectors);
        step->to_index = vf_grid_world_to_index(&step->shape->grid);
        VF_TRY(vf_image_read(step->given->vectors, &step->vectors, err));
    }
    return vf_parallel_try(vf_parts(count, POINTS_PER_TASK), walk_points, &walk, err);
}
