/*
 * A cubic B-spline over a box, whose ends are the centres of the first and last voxels. Along an
 * axis of one voxel it has one control point. It is evaluated and fitted one axis at a time, as
 * products of small matrices: see n4_lattice.cl.
 */
#ifndef VF_FILTERS_BIAS_LATTICE_H
#define VF_FILTERS_BIAS_LATTICE_H

#include "filters/skeletons/common.h"

/* Rows of samples, of control points and of matrices are padded to whole vectors. */
enum { VF_LATTICE_LANES = 8 };

static inline int64_t vf_padded(int64_t count)
{
    return vf_divide_up(count, VF_LATTICE_LANES) * VF_LATTICE_LANES;
}

typedef struct vf_lattice {
    int64_t controls[3];
    float *values; /* in padded rows; for g_free */
} vf_lattice;

/* With one span along each axis of a box of this size, and all values 0. */
vf_lattice vf_lattice_coarsest(const int64_t size[3]);

/* Halves the spans. The spline stays the same. */
void vf_lattice_refine(vf_lattice *lattice);

/* How many values it holds, with the padding. */
int64_t vf_lattice_count(const vf_lattice *lattice);

typedef enum vf_basis_kind {
    VF_BASIS_VALUE, /* B: what a control point gives to a voxel */
    VF_BASIS_TRUST, /* B²: how much a voxel counts for a control point */
    VF_BASIS_PULL,  /* that, times the B / ΣB² by which the voxel's value alone would move it */
} vf_basis_kind;

/* A matrix for each axis, which the job owns. */
typedef struct vf_basis {
    vf_buffer *axis[3];
} vf_basis;

#define VF_BASIS_IN(basis) VF_IN((basis).axis[0]), VF_IN((basis).axis[1]), VF_IN((basis).axis[2])

vf_basis vf_lattice_basis(vf_job *job, const vf_lattice *lattice, const int64_t size[3],
                          vf_basis_kind kind);

/* A program with n4_lattice.cl. */
vf_program *vf_lattice_program(vf_job *job);

/* The `work` argument of a kernel that takes the slices of a box of this size as tiles. */
vf_buffer *vf_lattice_work(vf_job *job, const vf_lattice *lattice, const int64_t size[3],
                           vf_range workers);

#endif
