#include "core/private/contours.h"

#include "core/data/image.h"

const vf_contours *vf_image_contours(const vf_image *image)
{
    return image->contours;
}
