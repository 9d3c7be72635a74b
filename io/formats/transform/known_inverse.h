#ifndef VF_IO_TRANSFORM_KNOWN_INVERSE_H
#define VF_IO_TRANSFORM_KNOWN_INVERSE_H

#include <voxflow/transform.h>

/* Both must be one displacement field. Refuses an `inverse` that does not undo the transform. */
vf_status vf_transform_with_inverse(const vf_transform *transform, const vf_transform *inverse,
                                    vf_transform **out, vf_error **err);

#endif
