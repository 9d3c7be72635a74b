/*
 * Neighbourhood filters that compute in float32 from a list of numbers. The filter's kernel text
 * may use stencil.cl, and defines `visit`, whose `params` are those numbers as floats.
 */
#ifndef VF_FILTERS_STENCIL_H
#define VF_FILTERS_STENCIL_H

#include "filters/skeletons/common.h"

typedef struct vf_stencil {
    const char *source;
    int64_t radius[3];
    int rows; /* 1, 2, 4 or 8 */
    const double *numbers;
    size_t count;
    int direct_slices; /* as in <voxflow/neighbourhood.h> */
    double steps;      /* likewise */
    vf_buffer *params; /* floats in place of the numbers, if a kernel has computed some */
} vf_stencil;

/* Refuses a box that would take hours, and declares it as the halo. `what` names its cause. */
vf_status vf_plan_stencil(vf_plan *plan, const char *what, const int64_t radius[3]);

vf_status vf_stencil_run(vf_job *job, const vf_stencil *stencil, vf_image *in, vf_image *out);

/* For a stencil that reads with `nearby`, up to `reach` voxels away. */
vf_stencil vf_difference_stencil(const char *source, const vf_grid *grid, int64_t reach,
                                 const double *numbers, size_t count);

/* What turns a difference between neighbours into one per mm; 0 for an axis of one voxel. */
void vf_voxels_per_mm(const vf_grid *grid, double per_mm[3]);

#endif
