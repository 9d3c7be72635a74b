/* A tiled page as a lazy image. */
#ifndef VF_IO_TIFF_TILED_PAGE_H
#define VF_IO_TIFF_TILED_PAGE_H

#include "io/formats/tiff/page.h"

#include <voxflow/region.h>

/* Whether the handle's page has tiles that hold pixels just as an image does. */
bool tiff_has_plain_tiles(tiff_handle *handle, const tiff_page *page);

/* For the handle's page, which has such tiles. *out opens the file for itself. */
vf_status tiff_tiled_page_open(tiff_handle *handle, const vf_shape *shape, vf_image **out,
                               vf_error **err);

#endif
