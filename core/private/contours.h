/* For filters that measure a structure more finely than its voxels allow. */
#ifndef VF_CORE_PRIVATE_CONTOURS_H
#define VF_CORE_PRIVATE_CONTOURS_H

#include "core/base/contours.h"

/*
 * NULL unless `read` made this very image from a structure set: no filter passes contours on, and
 * writing to the voxels drops them. They last as long as the image stays unchanged.
 */
const vf_contours *vf_image_contours(const vf_image *image);

#endif
