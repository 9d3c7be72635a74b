/* What the parameters of ITK's linear transforms mean. */
#ifndef VF_IO_TRANSFORM_ITK_LINEAR_H
#define VF_IO_TRANSFORM_ITK_LINEAR_H

#include "io/formats/transform/itk_entry.h"

#include <voxflow/image.h>

/* Refuses any other class by its name. */
vf_status vf_itk_linear_affine(const vf_itk_entry *entry, vf_affine *affine, vf_error **err);

#endif
