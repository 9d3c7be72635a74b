/*
 * Gauss-Newton overrates the curvature where the images differ, and would then creep. So it is only
 * the first guess of L-BFGS, which learns the rest from the last few steps.
 */
#include "filters/registration/linear/newton.h"

#include "core/base/affine.h"

enum { MOST = VF_MOST_PARAMETERS };

/* A few slices cannot show a stretch or shear across them, which would then follow the noise. */
static bool shows_stretch(const vf_subject *source, int axis)
{
    enum { LEAST_SLICES = 7 };
    return vf_subject_grid(source)->size[axis] >= LEAST_SLICES;
}

vf_motions vf_motions_of(const vf_subject *source, vf_freedom freedom)
{
    vf_motions motions = { .is_rigid = freedom == VF_FREE_TO_TURN };
    int axes = vf_subject_axes(source);
    const double *spread = source->spread;
    for (int row = 0; row < axes; row++)
        motions.each[motions.count++] = (struct vf_motion){ 1, { row }, { 3 }, { 1 } };
    for (int row = 0; row < axes; row++)
        for (int column = 0; column < axes; column++) {
            double turn = 1 / hypot(spread[row], spread[column]);
            if (freedom == VF_FREE_TO_STRETCH && shows_stretch(source, row) &&
                shows_stretch(source, column))
                motions.each[motions.count++] =
                    (struct vf_motion){ 1, { row }, { column }, { 1 / spread[column] } };
            else if (row < column)
                motions.each[motions.count++] =
                    (struct vf_motion){ 2, { row, column }, { column, row }, { turn, -turn } };
        }
    return motions;
}

vf_affine vf_quaternion_turn(const double q[4])
{
    double w = q[0], x = q[1], y = q[2], z = q[3], s = 2 / (w * w + x * x + y * y + z * z);
    return (vf_affine){ { { 1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y) },
                          { s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x) },
                          { s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y) } } };
}

static double curvature_between(const vf_match *match, const struct vf_motion *a,
                                const struct vf_motion *b)
{
    static const int rows[3][3] = { { 0, 1, 2 }, { 1, 3, 4 }, { 2, 4, 5 } };
    static const int columns[4][4] = {
        { 0, 1, 2, 3 }, { 1, 4, 5, 6 }, { 2, 5, 7, 8 }, { 3, 6, 8, 9 }
    };
    double sum = 0;
    for (int i = 0; i < a->terms; i++)
        for (int j = 0; j < b->terms; j++)
            sum +=
                a->factor[i] * b->factor[j] *
                match->curvature[rows[a->row[i]][b->row[j]]][columns[a->column[i]][b->column[j]]];
    return sum;
}

/* Cholesky's factor of the curvature, damped so that what the images leave open stays put. */
static bool factorise(const vf_motions *motions, const vf_match *match, double lower[MOST][MOST])
{
    const float(*c)[10] = match->curvature;
    double damping = 0.003 * (c[0][9] + c[3][9] + c[5][9]);
    for (int i = 0; i < motions->count; i++)
        for (int j = 0; j <= i; j++) {
            double rest = curvature_between(match, &motions->each[i], &motions->each[j]);
            for (int k = 0; k < j; k++)
                rest -= lower[i][k] * lower[j][k];
            if (i == j && !(rest + damping > 0))
                return false;
            lower[i][j] = i == j ? sqrt(rest + damping) : rest / lower[j][j];
        }
    return true;
}

static void solve(double lower[MOST][MOST], int count, float *v)
{
    double x[MOST];
    for (int i = 0; i < count; i++) {
        x[i] = v[i];
        for (int k = 0; k < i; k++)
            x[i] -= lower[i][k] * x[k];
        x[i] /= lower[i][i];
    }
    for (int i = count - 1; i >= 0; i--) {
        for (int k = i + 1; k < count; k++)
            x[i] -= lower[k][i] * x[k];
        x[i] /= lower[i][i];
        v[i] = (float)x[i];
    }
}

static double dot(const float *a, const float *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

static void add_times(float *sum, const float *v, double factor, int count)
{
    for (int i = 0; i < count; i++)
        sum[i] += (float)(factor * v[i]);
}

static void learn_from_step(vf_ascent *a, const float *slope, int count)
{
    /* A slope that fell by less than this share is taken to have fallen by that. */
    static const double least_fall = 0.2;
    int last = (a->taken - 1) % VF_REMEMBERED_STEPS;
    const float *step = a->steps[last];
    double before = dot(a->slope, step, count), after = dot(slope, step, count);
    for (int i = 0; i < count; i++)
        a->falls[last][i] = a->slope[i] - slope[i];
    if (after > (1 - least_fall) * before)
        add_times(a->falls[last], a->slope, after / before - (1 - least_fall), count);
    if (after < -before)
        a->reach = sqrt(dot(step, step, count)) / 2;
}

/* Turns the slope into the step. */
static void aim(const vf_ascent *a, double lower[MOST][MOST], int count, float *v)
{
    int known = MIN(a->taken, VF_REMEMBERED_STEPS);
    double shares[VF_REMEMBERED_STEPS], bends[VF_REMEMBERED_STEPS];
    for (int age = 1; age <= known; age++) {
        int i = (a->taken - age) % VF_REMEMBERED_STEPS;
        bends[i] = dot(a->steps[i], a->falls[i], count);
        shares[i] = dot(a->steps[i], v, count) / bends[i];
        add_times(v, a->falls[i], -shares[i], count);
    }
    solve(lower, count, v);
    for (int age = known; age >= 1; age--) {
        int i = (a->taken - age) % VF_REMEMBERED_STEPS;
        add_times(v, a->steps[i], shares[i] - dot(a->falls[i], v, count) / bends[i], count);
    }
}

static vf_affine change_of(const vf_motions *motions, const float *step)
{
    vf_affine change = VF_IDENTITY;
    double(*m)[4] = change.m;
    for (int i = 0; i < motions->count; i++) {
        const struct vf_motion *motion = &motions->each[i];
        for (int t = 0; t < motion->terms; t++)
            m[motion->row[t]][motion->column[t]] += motion->factor[t] * step[i];
    }
    if (!motions->is_rigid)
        return change;
    vf_affine turn = vf_quaternion_turn((double[]){ 2, m[2][1], m[0][2], m[1][0] });
    for (int row = 0; row < 3; row++)
        turn.m[row][3] = m[row][3];
    return turn;
}

double vf_ascend(vf_ascent *ascent, const vf_motions *motions, const vf_match *match,
                 vf_affine *pose)
{
    int count = motions->count;
    double lower[MOST][MOST];
    float slope[MOST] = { 0 }, step[MOST];
    if (!factorise(motions, match, lower))
        return 0;
    for (int i = 0; i < count; i++) {
        const struct vf_motion *motion = &motions->each[i];
        for (int t = 0; t < motion->terms; t++)
            slope[i] += (float)motion->factor[t] * match->slope[motion->row[t]][motion->column[t]];
    }
    if (ascent->taken)
        learn_from_step(ascent, slope, count);
    memcpy(ascent->slope, slope, sizeof slope);
    memcpy(step, slope, sizeof slope);
    aim(ascent, lower, count, step);
    double length = sqrt(dot(step, step, count));
    if (!isfinite(length))
        return 0;
    for (int i = 0; length > ascent->reach && i < count; i++)
        step[i] *= (float)(ascent->reach / length);
    memcpy(ascent->steps[ascent->taken++ % VF_REMEMBERED_STEPS], step, sizeof step);
    vf_affine change = change_of(motions, step);
    *pose = vf_affine_then(&change, pose);
    return fmin(length, ascent->reach);
}
