/* Eigenvalues of small symmetric matrices, by Jacobi's rotations. */
#ifndef VF_FILTERS_ALIGNMENT_EIGEN_H
#define VF_FILTERS_ALIGNMENT_EIGEN_H

enum { VF_MOST_UNKNOWNS = 12 };

typedef struct vf_symmetric {
    int size;
    double m[VF_MOST_UNKNOWNS][VF_MOST_UNKNOWNS];
} vf_symmetric;

/* The greatest value comes first. Each has a row of `vectors`, of length 1. */
typedef struct vf_eigen {
    double values[VF_MOST_UNKNOWNS], vectors[VF_MOST_UNKNOWNS][VF_MOST_UNKNOWNS];
} vf_eigen;

vf_eigen vf_eigen_of(vf_symmetric matrix);

/* Adds the outer product of `row` with itself, times the weight. */
static inline void vf_add_outer(vf_symmetric *matrix, const double *row, double weight)
{
    for (int i = 0; i < matrix->size; i++) {
        for (int k = 0; k < matrix->size; k++)
            matrix->m[i][k] += weight * (row[i] * row[k]);
    }
}

#endif
