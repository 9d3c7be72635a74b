#include "filters/alignment/least_squares.h"

#include "filters/alignment/eigen.h"
#include "filters/alignment/spread.h"

/* Horn's quaternion (1987). `c` has a row for each fixed axis, and a column for each moving one. */
static vf_affine best_rotation(const vf_affine *covariance, int dims, double scale)
{
    const double(*c)[4] = covariance->m;
    double trace = c[0][0] + c[1][1] + c[2][2];
    if (dims == 2) {
        double angle = atan2(c[1][0] - c[0][1], trace);
        return vf_scaled_rotation((double[]){ cos(angle / 2), 0, 0, sin(angle / 2) }, scale);
    }
    vf_symmetric gain = { 4, { { trace } } };
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        gain.m[0][i + 1] = gain.m[i + 1][0] = c[last][next] - c[next][last];
        for (int k = 0; k < 3; k++)
            gain.m[i + 1][k + 1] = c[i][k] + c[k][i] - (i == k ? trace : 0);
    }
    vf_eigen eigen = vf_eigen_of(gain);
    return vf_scaled_rotation(eigen.vectors[0], scale);
}

/* Umeyama's (1991). */
static double best_scale(const vf_affine *covariance, int dims, const vf_spread *moving)
{
    vf_affine turn = best_rotation(covariance, dims, 1);
    double agreement = 0;
    for (int i = 0; i < 9; i++)
        agreement += turn.m[i / 3][i % 3] * covariance->m[i / 3][i % 3];
    return agreement / (moving->radius * moving->radius);
}

static vf_affine best_matrix(const vf_affine *covariance, int dims, const vf_spread *moving)
{
    vf_affine inverse_spread = { 0 };
    for (int axis = 0; axis < dims; axis++) {
        vf_xyz along = vf_xyz_times(moving->axes[axis], 1 / moving->deviations[axis]);
        for (int i = 0; i < 9; i++)
            inverse_spread.m[i / 3][i % 3] += along.v[i / 3] * along.v[i % 3];
    }
    return vf_affine_then(&inverse_spread, covariance);
}

vf_affine vf_least_squares(const vf_pairs *pairs, vf_fit_model model, int dims)
{
    vf_spread moving = vf_spread_of(pairs->moving, pairs->count);
    vf_xyz target = vf_spread_of(pairs->fixed, pairs->count).centre;
    vf_affine covariance = { 0 };
    for (size_t pair = 0; pair < pairs->count; pair++) {
        vf_xyz from = vf_xyz_minus(pairs->moving[pair], moving.centre);
        vf_xyz to = vf_xyz_minus(pairs->fixed[pair], target);
        for (int i = 0; i < 9; i++)
            covariance.m[i / 3][i % 3] += to.v[i / 3] * from.v[i % 3] / (double)pairs->count;
    }
    double scale = model == VF_FIT_SIMILARITY ? best_scale(&covariance, dims, &moving) : 1;
    vf_affine motion = model == VF_FIT_AFFINE ? best_matrix(&covariance, dims, &moving)
                                              : best_rotation(&covariance, dims, scale);
    if (dims == 2)
        motion.m[2][2] = 1;
    vf_anchor(&motion, moving.centre, target);
    return motion;
}
