/*
 * Tiles overlap, so a source would be asked for the same layers again. Where that is dear, as in a
 * gzip stream or in thick chunks, a window keeps those read last.
 */
#ifndef VF_CORE_WINDOW_H
#define VF_CORE_WINDOW_H

#include "core/tiling/lazy.h"
#include "core/tiling/tiling.h"

/* The same lazy image, but swept as the memory plan says, and with a window if it needs one. */
vf_status vf_image_under_plan(vf_image *image, vf_tiling *tiling, vf_image **out, vf_error **err);

#endif
