/*
 * A stream with no frame of its own gives one that is marked so. It shows the filters after it
 * their types and columns, but none of its values reach a result.
 */
#ifndef VF_CORE_STAND_IN_H
#define VF_CORE_STAND_IN_H

#include <voxflow/image.h>

#define VF_STAND_IN_KEY "stand_in"

/* Accepts NULL. */
static inline bool vf_is_stand_in(const vf_image *image)
{
    return image && vf_image_meta(image, VF_STAND_IN_KEY);
}

#endif
