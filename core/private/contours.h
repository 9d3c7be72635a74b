/* For filters that measure a structure more finely than its voxels allow. */
#ifndef VF_CORE_PRIVATE_CONTOURS_H
#define VF_CORE_PRIVATE_CONTOURS_H

#include "core/base/contours.h"

/*
 * NULL unless `read` made this very image from a structure set, or a filter has passed them on.
 * Writing to the voxels drops them. They last as long as the image stays unchanged.
 */
const vf_contours *vf_image_contours(const vf_image *image);

/* Gives `to` the contours of those labels of `from` that it has left as they were. */
typedef bool vf_is_unchanged_fn(const void *user, int64_t label);
void vf_image_pass_on_contours(const vf_image *from, vf_image *to, vf_is_unchanged_fn *is_unchanged,
                               const void *user);

#endif
