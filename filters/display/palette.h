/* The colours of labels, in snapshots and in the viewer. */
#ifndef VF_FILTERS_PALETTE_H
#define VF_FILTERS_PALETTE_H

#include <math.h>
#include <stdint.h>

enum { VF_LABEL_COLOURS = 12 };

/* The label must be finite and not 0. */
static inline const uint8_t *vf_label_colour(double label)
{
    static const uint8_t colours[VF_LABEL_COLOURS][3] = {
        { 255, 64, 48 },  { 64, 208, 80 },   { 64, 128, 255 }, { 255, 216, 32 },
        { 32, 224, 224 }, { 232, 72, 232 },  { 255, 144, 32 }, { 152, 104, 255 },
        { 176, 240, 64 }, { 255, 152, 176 }, { 0, 160, 136 },  { 184, 128, 72 },
    };

    return colours[(int)fmod(ceil(fabs(label)) - 1, VF_LABEL_COLOURS)];
}

#endif
