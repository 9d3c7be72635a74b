/* A tiled page, or one for each channel, as a lazy image. */
#ifndef VF_IO_TIFF_TILED_PAGE_H
#define VF_IO_TIFF_TILED_PAGE_H

#include "io/formats/tiff/pyramid.h"

/* What the pages of a picture have in common. */
typedef struct tiff_tiling {
    uint32_t width, height, tile[2];
    uint32_t planes; /* of a page: more than 1 if each sample has tiles of its own */
} tiff_tiling;

/* Gives a width of 0 unless all pages are alike, and have tiles of the shape's plain values. */
vf_status tiff_find_tiling(tiff_handle *handle, const tiff_picture *picture, const vf_shape *shape,
                           tiff_tiling *tiling, vf_error **err);

/* *out opens the file for itself. */
vf_status tiff_tiled_page_open(const char *path, const tiff_picture *picture,
                               const tiff_tiling *tiling, const vf_shape *shape, vf_image **out,
                               vf_error **err);

#endif
