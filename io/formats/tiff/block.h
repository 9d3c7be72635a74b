/* Decodes strips and tiles: through libtiff, or through OpenJPEG for the codec that it lacks. */
#ifndef VF_IO_TIFF_BLOCK_H
#define VF_IO_TIFF_BLOCK_H

#include "io/formats/tiff/handle.h"

/* Fills all `bytes` with the strip or tile of that number in the handle's page. */
vf_status tiff_block_read(tiff_handle *handle, uint32_t number, void *values, size_t bytes,
                          vf_error **err);

#endif
