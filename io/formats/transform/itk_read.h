/* From the entries of an ITK file to transforms. */
#ifndef VF_IO_TRANSFORM_ITK_READ_H
#define VF_IO_TRANSFORM_ITK_READ_H

#include "io/formats/transform/itk_entry.h"

/* Adds one transform for a composite, and otherwise one for each entry. */
vf_status vf_itk_transforms(const GArray *entries, GPtrArray *transforms, vf_error **err);

#endif
