/* Where each plane of a stack lies in the file. */
#ifndef VF_IO_TIFF_PAGES_H
#define VF_IO_TIFF_PAGES_H

#include "io/formats/tiff/handle.h"
#include "io/formats/tiff/stack_facts.h"

typedef struct tiff_pages {
    GArray *directories;  /* the offset of each plane's */
    uint64_t plane_bytes; /* not 0 if only the first has one, and the pixels lie end to end */
} tiff_pages;

/* Also completes the stack's sizes. The handle is at the first page, and ends up at any. */
vf_status tiff_pages_find(tiff_handle *handle, uint64_t file_size, tiff_stack *stack,
                          tiff_pages *pages, vf_error **err);

void tiff_pages_clear(tiff_pages *pages);

/* Makes that plane the handle's page. */
vf_status tiff_pages_go(const tiff_pages *pages, size_t plane, tiff_handle *handle, vf_error **err);

#endif
