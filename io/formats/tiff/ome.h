/* The OME-XML in the description of a TIFF file. */
#ifndef VF_IO_TIFF_OME_H
#define VF_IO_TIFF_OME_H

#include "io/formats/tiff/stack_facts.h"

/* Describes the image that `image=` picks, or else the first. Other text is passed over. */
vf_status tiff_take_ome(const vf_read_request *request, const char *text, tiff_stack *stack,
                        vf_error **err);

#endif
