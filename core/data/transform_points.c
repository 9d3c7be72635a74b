/* Points through a transform, on the host and in double precision. */
#include "core/base/affine.h"
#include "core/base/parallel.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <voxflow/transform.h>

enum { POINTS_PER_TASK = 4096, MOST_ITERATIONS = 100 };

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

/* Where a step takes a point, and its derivative there. */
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
    double last = (double)size - 1, held = fmin(fmax(at, 0), last), t = held - floor(held);
    int64_t first = (int64_t)held;
    double slope = held == at;
    return (struct taps){ 2,
                          { first, MIN(first + 1, size - 1) },
                          { 1 - t, t },
                          { -slope, slope },
                          at >= -0.5 && at < last + 0.5 };
}

static struct taps cubic_taps(double at, int64_t size)
{
    double held = fmin(fmax(at, 1), (double)size - 2), slope = held == at;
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
    const struct taps *x = &taps[0], *y = &taps[1], *z = &taps[2];
    double per_index[3][3] = { 0 };
    for (int tap = 0; tap < x->count * y->count * z->count; tap++) {
        int i = tap % x->count, j = tap / x->count % y->count, k = tap / (x->count * y->count);
        int64_t voxel = (z->index[k] * size[1] + y->index[j]) * size[0] + x->index[i];
        double weight = x->weight[i] * y->weight[j] * z->weight[k];
        for (int c = 0; c < step->dims; c++) {
            double v =
                vf_type_load(step->shape->type, step->vectors, (size_t)(voxel * step->dims + c));
            result.point[c] += weight != 0 ? weight * v : 0;
            per_index[c][0] += x->slope[i] * y->weight[j] * z->weight[k] * v;
            per_index[c][1] += x->weight[i] * y->slope[j] * z->weight[k] * v;
            per_index[c][2] += x->weight[i] * y->weight[j] * z->slope[k] * v;
        }
    }
    for (int i = 0; i < 27; i++)
        result.slope.m[i / 9][i / 3 % 3] +=
            per_index[i / 9][i % 3] * step->to_index.m[i % 3][i / 3 % 3];
    return result;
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
    return step->vectors ? through_vectors(step, point) : through_landmarks(step, point);
}

static double distance_between(const double a[3], const double b[3])
{
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* Newton's method, whose stride is halved while it brings the point no nearer. */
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
        if (!(distance_between(tried.point, point) < miss)) {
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
