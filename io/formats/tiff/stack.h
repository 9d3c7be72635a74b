/* What the pages of a TIFF file are, as its description says in ImageJ's words or as OME-XML. */
#ifndef VF_IO_TIFF_STACK_H
#define VF_IO_TIFF_STACK_H

#include "io/formats/tiff/stack_facts.h"

#include <tiffio.h>

/* From the first page, whose pixels have that many samples. The caller clears the stack. */
vf_status tiff_stack_describe(const vf_read_request *request, TIFF *tiff, int samples,
                              tiff_stack *stack, vf_error **err);

/* The description to write, with so many pages for each slice. Free it with g_free. */
char *tiff_stack_text(const vf_write_request *request, int channels);

#endif
