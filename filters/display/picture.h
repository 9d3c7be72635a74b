/* Drawing on an RGB picture. */
#ifndef VF_FILTERS_PICTURE_H
#define VF_FILTERS_PICTURE_H

#include "filters/display/slice_view.h"

typedef struct vf_picture {
    uint8_t (*pixels)[3];
    int64_t width, height;
} vf_picture;

static inline bool vf_is_drawn_label(double label)
{
    return label != 0 && isfinite(label);
}

/* Tints each label in its own colour and outlines it. `labels` has a value per pixel; `set` may be
 * NULL. */
void vf_draw_labels(const vf_picture *picture, const double *labels, const vf_label_set *set,
                    double opacity);

/* The patient's sides, at the edges of a view. */
void vf_draw_letters(const vf_picture *picture, const vf_slice_view *view);

#endif
