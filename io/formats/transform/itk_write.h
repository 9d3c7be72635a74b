/* From transforms to the entries of an ITK file. */
#ifndef VF_IO_TRANSFORM_ITK_WRITE_H
#define VF_IO_TRANSFORM_ITK_WRITE_H

#include "io/formats/transform/itk_entry.h"

#include <voxflow/transform.h>

/* Adds one entry, or a composite and its parts. */
vf_status vf_itk_entries_add_transform(GArray *entries, const vf_transform *transform,
                                       vf_error **err);

#endif
