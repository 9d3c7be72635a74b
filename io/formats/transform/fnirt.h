/* The spline coefficients that FSL's fnirt writes with --cout. */
#ifndef VF_IO_TRANSFORM_FNIRT_H
#define VF_IO_TRANSFORM_FNIRT_H

#include "io/formats/nifti/nifti.h"

#include <voxflow/transform.h>

/*
 * As in FSL, the splines become a field on the reference image's voxels. The transform is between
 * FSL's coordinates of the two images, and its first step is that field.
 */
vf_status vf_fnirt_transform(const vf_nifti_header *header, vf_image *coefficients,
                             vf_transform **out, vf_error **err);

#endif
