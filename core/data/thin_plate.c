/* The thin-plate spline as ITK defines it: the basis function is the distance, in 2D too. */
#include "core/data/thin_plate.h"

#include "core/base/affine.h"

#include <glib.h>
#include <math.h>

/* Gaussian elimination of `n` rows that end with three right-hand sides, which become the result.
 */
static bool eliminate(size_t n, double rows[n][n + 3])
{
    for (size_t k = 0; k < n; k++) {
        size_t pivot = k;
        for (size_t i = k + 1; i < n; i++)
            pivot = fabs(rows[i][k]) > fabs(rows[pivot][k]) ? i : pivot;
        if (!(fabs(rows[pivot][k]) > 1e-9))
            return false;
        for (size_t j = k; j < n + 3; j++) {
            double other = rows[pivot][j];
            rows[pivot][j] = rows[k][j];
            rows[k][j] = other;
        }
        for (size_t i = 0; i < n; i++) {
            double factor = rows[i][k] / rows[k][k];
            for (size_t j = k; j < n + 3 && i != k; j++)
                rows[i][j] -= factor * rows[k][j];
        }
    }
    for (size_t i = 0; i < n; i++) {
        for (size_t j = n; j < n + 3; j++)
            rows[i][j] /= rows[i][i];
    }
    return true;
}

vf_status vf_thin_plate_solve(const vf_transform_step *step, int dims, vf_affine *affine,
                              double *weights, vf_error **err)
{
    size_t count = step->landmarks, n = count + (size_t)dims + 1;
    g_autofree double *cells = g_new0(double, n *(n + 3));
    double(*rows)[n + 3] = (void *)cells;
    for (size_t i = 0; i < count; i++) {
        const double *p = step->sources + 3 * i;
        for (size_t j = 0; j < count; j++) {
            const double *q = step->sources + 3 * j;
            rows[i][j] = hypot(hypot(p[0] - q[0], p[1] - q[1]), dims == 3 ? p[2] - q[2] : 0);
        }
        rows[i][n - 1] = rows[n - 1][i] = 1;
        for (int axis = 0; axis < dims; axis++) {
            rows[i][count + axis] = rows[count + axis][i] = p[axis];
            rows[i][n + axis] = step->targets[3 * i + axis] - p[axis];
        }
    }
    if (!eliminate(n, rows))
        return vf_fail(err, VF_EDATA,
                       "the landmarks of a thin-plate spline must be distinct, and not all in "
                       "one %s",
                       dims == 3 ? "plane" : "line");
    *affine = VF_IDENTITY;
    for (int row = 0; row < 3; row++) {
        for (size_t i = 0; i < count; i++)
            weights[3 * i + row] = rows[i][n + row];
        for (int axis = 0; axis < dims; axis++)
            affine->m[row][axis] += rows[count + axis][n + row];
        affine->m[row][3] = rows[n - 1][n + row];
    }
    return VF_OK;
}
