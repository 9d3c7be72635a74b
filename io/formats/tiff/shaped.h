/* The description in which tifffile gives the shape of its array, and maybe the axes, as JSON. */
#ifndef VF_IO_TIFF_SHAPED_H
#define VF_IO_TIFF_SHAPED_H

#include "io/formats/tiff/stack_facts.h"

/* Sets the stack's sizes and order if the text names channels or times. Other text is passed over.
 */
vf_status tiff_take_shaped(const vf_read_request *request, const char *text, int samples,
                           tiff_stack *stack, vf_error **err);

#endif
