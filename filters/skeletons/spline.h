/* The coefficients of a cubic B-spline through an image's voxels. */
#ifndef VF_FILTERS_SPLINE_H
#define VF_FILTERS_SPLINE_H

#include "filters/skeletons/common.h"

/*
 * Gives an image of the job, of the type `real`. *has_gaps tells whether some voxel is NaN or
 * infinite; only its own coefficient then is. A float image costs a wait for the device.
 */
vf_status vf_spline_coefficients(vf_job *job, vf_image *in, vf_type real, vf_image **out,
                                 bool *has_gaps);

enum { VF_LONGEST_SPLINE_RADIUS = 28 };

/* How far a voxel reaches into the spline's coefficients, before rounding hides it. */
static inline int vf_spline_radius(vf_type type)
{
    return vf_real_type_for(type) == VF_F64 ? VF_LONGEST_SPLINE_RADIUS : 12;
}

#endif
