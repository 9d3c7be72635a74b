#include "core/data/inside_values.h"

#include "core/data/image.h"

/* Never 0. A kernel may write an image that a filter uses again, and tells only its buffer. */
static uint64_t version_of(vf_image *image)
{
    return vf_buffer_writes(image->voxels) + 1;
}

void vf_image_remember_values(vf_image *image, vf_inside_values values)
{
    image->has_several_values = values.are_several;
    image->only_value = values.only;
    image->surveyed_version = version_of(image);
}

bool vf_image_recall_values(vf_image *image, vf_inside_values *out)
{
    if (image->surveyed_version != version_of(image))
        return false;
    *out = (vf_inside_values){ image->has_several_values, image->only_value };
    return true;
}

bool vf_image_is_known_binary(vf_image *image)
{
    vf_inside_values values;
    return vf_image_recall_values(image, &values) && vf_are_binary(values);
}
