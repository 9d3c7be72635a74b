/* NiftyReg's fields and control points, whose header says which they are. */
#ifndef VF_IO_TRANSFORM_NIFTYREG_H
#define VF_IO_TRANSFORM_NIFTYREG_H

#include "io/formats/nifti/nifti_header.h"

#include <voxflow/transform.h>

bool vf_is_niftyreg(const vf_nifti_header *header);

/* Takes the result of vf_gather_vectors, and changes it. */
vf_status vf_niftyreg_transform(const char *path, const vf_nifti_header *header, vf_image *vectors,
                                vf_transform **out, vf_error **err);

#endif
