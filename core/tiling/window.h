/*
 * Tiles overlap, so a source would be asked for the same layers again. Where that is dear, as in a
 * gzip stream or in thick chunks, a window keeps those read last.
 */
#ifndef VF_CORE_WINDOW_H
#define VF_CORE_WINDOW_H

#include "core/data/image.h"

/* Puts a lazy image from a filter under the memory plan, with a window if it needs one. */
void vf_image_plan_parts(vf_image *image, vf_tiling *tiling);

/* For an image that has a window. */
vf_status vf_window_load(vf_image *image, const vf_region *region, void *voxels, vf_error **err);

/* Accepts NULL. */
void vf_window_free(struct vf_window *window);

#endif
