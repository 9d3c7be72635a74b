/* Smooth lines and lettering on an RGB picture. Positions are in pixels, from its top left. */
#ifndef VF_FILTERS_PEN_H
#define VF_FILTERS_PEN_H

#include "filters/display/picture.h"

/* Each character is so wide, and a capital so high. */
enum { VF_LETTER_PITCH = 10, VF_LETTER_HEIGHT = 12 };

typedef struct vf_pen {
    const vf_picture *picture;
    uint8_t colour[3];
    double width;
} vf_pen;

void vf_pen_line(const vf_pen *pen, double x0, double y0, double x1, double y1);

/* ASCII text, from the left end of its base line. */
void vf_pen_text(const vf_pen *pen, const char *text, double x, double y);

#endif
