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

#endif
