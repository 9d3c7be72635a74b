/* Pyramids: choosing among an image's levels, and making those that it lacks. */
#ifndef VF_CORE_LEVELS_H
#define VF_CORE_LEVELS_H

#include "core/tiling/shrink.h"

/* The caller owns *out in all of these. */

/* A lazy image of the same voxels, levels included, but with the place and labels of `shape`. */
vf_status vf_image_placed(vf_image *image, const vf_shape *shape, vf_image **out, vf_error **err);

/* 0 is the image itself, and -1 its coarsest level. */
vf_status vf_image_level(vf_image *image, int64_t index, vf_image **out, vf_error **err);

/* The level whose spacing along x is within 10% of that, or else a finer one shrunk to it. */
vf_status vf_image_at_spacing(vf_image *image, double spacing, vf_image **out, vf_error **err);

#endif
