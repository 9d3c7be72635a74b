/* Making lazy images. */
#ifndef VF_CORE_LAZY_H
#define VF_CORE_LAZY_H

#include "core/tiling/regions.h"

/* As vf_image_new_lazy, but it takes over what `lazy` holds. */
vf_status vf_image_adopt_lazy(const vf_shape *shape, const vf_lazy *lazy, vf_image **out,
                              vf_error **err);

#endif
