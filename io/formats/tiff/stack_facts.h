/* What the pages of a TIFF file are: channels, slices and frames. */
#ifndef VF_IO_TIFF_STACK_FACTS_H
#define VF_IO_TIFF_STACK_FACTS_H

#include "io/common/format.h"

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

#endif
