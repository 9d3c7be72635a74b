/* What the pages of a TIFF file are, as its description says in ImageJ's words or as OME-XML. */
#ifndef VF_IO_TIFF_STACK_H
#define VF_IO_TIFF_STACK_H

#include "io/common/format.h"

#include <tiffio.h>

enum { TIFF_CHANNEL, TIFF_SLICE, TIFF_FRAME, TIFF_AXES };
#define TIFF_AXIS_LETTERS "CZT"

typedef struct tiff_stack {
    double size[TIFF_AXES];    /* all 0 if the file does not say */
    char order[TIFF_AXES + 1]; /* the letters C, Z and T, fastest first */
    double spacing[3], seconds;
    bool labels;
    bool shuffled;           /* the description puts planes on other pages than the order does */
    double slope, intercept; /* of ImageJ's calibration; a slope of 0 if there is none */
    bool palette_is_for_display;
} tiff_stack;

/* From the first page, whose pixels have that many samples. */
vf_status tiff_stack_describe(const vf_read_request *request, TIFF *tiff, int samples,
                              tiff_stack *stack, vf_error **err);

/* The number of the page at that place. */
double tiff_stack_page(const tiff_stack *stack, const double place[TIFF_AXES]);

/* The description to write. Free it with g_free. */
char *tiff_stack_text(const vf_write_request *request);

#endif
