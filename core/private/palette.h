/* The colours of labels, in pictures and in files that need one for each. */
#ifndef VF_CORE_PRIVATE_PALETTE_H
#define VF_CORE_PRIVATE_PALETTE_H

#include <math.h>
#include <voxflow/labels.h>

enum { VF_LABEL_COLOURS = 12 };

/* For a label without a colour of its own. It must be finite and not 0. */
static inline const uint8_t *vf_label_colour(double label)
{
    static const uint8_t colours[VF_LABEL_COLOURS][3] = {
        { 255, 64, 48 },  { 64, 208, 80 },   { 64, 128, 255 }, { 255, 216, 32 },
        { 32, 224, 224 }, { 232, 72, 232 },  { 255, 144, 32 }, { 152, 104, 255 },
        { 176, 240, 64 }, { 255, 152, 176 }, { 0, 160, 136 },  { 184, 128, 72 },
    };

    return colours[(int)fmod(ceil(fabs(label)) - 1, VF_LABEL_COLOURS)];
}

/* The entry for a voxel's value, or NULL. So may the set be. */
static inline const vf_label *vf_find_label(const vf_label_set *set, double value)
{
    return value != 0 && value == trunc(value) && fabs(value) < 0x1p63
               ? vf_label_set_find(set, (int64_t)value)
               : NULL;
}

#endif
