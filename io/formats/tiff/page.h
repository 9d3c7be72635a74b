/* One page of a TIFF file, the one that its handle is at. */
#ifndef VF_IO_TIFF_PAGE_H
#define VF_IO_TIFF_PAGE_H

#include "io/formats/tiff/handle.h"

#include <voxflow/image.h>

typedef struct tiff_page {
    uint32_t width, height;
    uint16_t bits, samples, orientation;
    bool planar;
    const uint16_t *palette[3]; /* NULL unless indices become colours */
    int palette_shift;
    vf_type type;
    int components;
} tiff_page;

/* `indices` keeps a palette from being applied. Fails if the file is too small for the page. */
vf_status tiff_page_describe(tiff_handle *handle, uint64_t file_size, bool indices, tiff_page *page,
                             vf_error **err);

/* Writes the page's components, as they are to be shown, into pixels that lie `step` values apart.
 */
vf_status tiff_page_read(tiff_handle *handle, const tiff_page *page, void *pixels, size_t step,
                         vf_error **err);

/* The value of TIFFTAG_SAMPLEFORMAT. */
int tiff_sample_format(vf_type type);

#endif
