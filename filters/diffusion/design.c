#include "filters/diffusion/design.h"

#include <math.h>

enum { N = VF_TENSOR_UNKNOWNS };

/* An unknown whose column is this nearly a sum of the others' would be all noise. */
static const double LEAST_PIVOT = 1e-4;

static void model_row(const vf_weighting *frame, double greatest_b, double row[N])
{
    const double *g = frame->gradient, b = frame->b_value / greatest_b;
    for (int i = 0, at = 0; i < 3; i++)
        for (int j = i; j < 3; j++)
            row[at++] = -b * g[i] * g[j] * (i == j ? 1 : 2);
    row[N - 1] = 1;
}

/* In place, by Gauss-Jordan steps, which need no row exchanges for a positive matrix. */
static bool invert(double matrix[N][N], double least_pivot)
{
    for (int k = 0; k < N; k++) {
        const double pivot = matrix[k][k];
        if (!(pivot > least_pivot))
            return false;
        matrix[k][k] = 1;
        for (int j = 0; j < N; j++)
            matrix[k][j] /= pivot;
        for (int i = 0; i < N; i++) {
            if (i == k)
                continue;
            const double factor = matrix[i][k];
            matrix[i][k] = 0;
            for (int j = 0; j < N; j++)
                matrix[i][j] -= factor * matrix[k][j];
        }
    }
    return true;
}

vf_status vf_tensor_design(const vf_weighting *frames, size_t count, vf_design_row *rows,
                           double *greatest_b, vf_error **err)
{
    double normal[N][N] = { 0 }, row[N];
    *greatest_b = 0;
    for (size_t frame = 0; frame < count; frame++)
        *greatest_b = fmax(*greatest_b, frames[frame].b_value);
    for (size_t frame = 0; frame < count; frame++) {
        model_row(&frames[frame], *greatest_b, row);
        for (int i = 0; i < N * N; i++)
            normal[i / N][i % N] += row[i / N] * row[i % N];
    }
    if (!invert(normal, LEAST_PIVOT * (double)count))
        return vf_fail(err, VF_EDATA,
                       "these %zu frames do not determine a tensor, which takes six directions "
                       "that are spread in space, and a second b-value such as 0",
                       count);
    for (size_t frame = 0; frame < count; frame++) {
        model_row(&frames[frame], *greatest_b, row);
        for (int i = 0; i < N; i++) {
            double sum = 0;
            for (int j = 0; j < N; j++)
                sum += normal[i][j] * row[j];
            rows[frame].model[i] = (float)row[i];
            rows[frame].solver[i] = (float)sum;
        }
    }
    return VF_OK;
}
