/* What is known of an image's values without looking, which would wait for the device. */
#ifndef VF_CORE_INSIDE_VALUES_H
#define VF_CORE_INSIDE_VALUES_H

#include <voxflow/image.h>

/* The values that are neither 0 nor NaN. Without any, `only` may be 0 or 1. */
typedef struct vf_inside_values {
    bool are_several;
    double only;
} vf_inside_values;

static inline bool vf_are_binary(vf_inside_values values)
{
    return !values.are_several && (values.only == 0 || values.only == 1);
}

/* It holds until the voxels are written again. */
void vf_image_remember_values(vf_image *image, vf_inside_values values);

/* False if nothing is known; *out then stays as it is. */
bool vf_image_recall_values(vf_image *image, vf_inside_values *out);
bool vf_image_is_known_binary(vf_image *image);

#endif
