#include "filters/alignment/eigen.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* Convergence is quadratic, so only a matrix that is not finite takes so many. */
enum { MOST_SWEEPS = 40 };

static void turn(double *a, double *b, double cosine, double sine)
{
    double old = *a;
    *a = cosine * old - sine * *b;
    *b = sine * old + cosine * *b;
}

/* Makes element p, q zero. Returns whether it was more than rounding. */
static bool eliminate(vf_symmetric *a, vf_eigen *basis, int p, int q)
{
    if (!(fabs(a->m[p][q]) > 1e-16 * (fabs(a->m[p][p]) + fabs(a->m[q][q]))))
        return false;
    double ratio = (a->m[q][q] - a->m[p][p]) / (2 * a->m[p][q]);
    double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
    for (int i = 0; i < a->size; i++)
        turn(&a->m[i][p], &a->m[i][q], cosine, sine);
    for (int i = 0; i < a->size; i++) {
        turn(&a->m[p][i], &a->m[q][i], cosine, sine);
        turn(&basis->vectors[p][i], &basis->vectors[q][i], cosine, sine);
    }
    a->m[p][q] = a->m[q][p] = 0;
    return true;
}

vf_eigen vf_eigen_of(vf_symmetric matrix)
{
    vf_eigen basis = { 0 }, sorted = { 0 };
    for (int i = 0; i < matrix.size; i++)
        basis.vectors[i][i] = 1;
    bool has_changed = true;
    for (int sweep = 0; has_changed && sweep < MOST_SWEEPS; sweep++) {
        has_changed = false;
        for (int p = 0; p < matrix.size; p++) {
            for (int q = p + 1; q < matrix.size; q++)
                has_changed |= eliminate(&matrix, &basis, p, q);
        }
    }
    for (int i = 0; i < matrix.size; i++) {
        int rank = 0;
        for (int k = 0; k < matrix.size; k++)
            rank += k < i ? matrix.m[k][k] >= matrix.m[i][i] : matrix.m[k][k] > matrix.m[i][i];
        sorted.values[rank] = matrix.m[i][i];
        memcpy(sorted.vectors[rank], basis.vectors[i], sizeof basis.vectors[i]);
    }
    return sorted;
}
