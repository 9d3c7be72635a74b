/* Colour maps, CT windows and transfer functions. */
#ifndef VF_VIEWER_COLOURS_H
#define VF_VIEWER_COLOURS_H

#include "viewer/model/scene.h"

typedef struct vf_ct_window {
    const char *name;
    double level, width;
} vf_ct_window;

enum { VF_CT_WINDOWS = 5 };
extern const vf_ct_window vf_ct_windows[VF_CT_WINDOWS];

void vf_layer_set_ct_window(vf_layer *layer, int preset);

/* Red, green and blue at `position`, from 0 to 1. */
void vf_colormap_at(int colormap, double position, float rgba[4]);

/* The same for a volume preset. Alpha is the share of light that one unit of depth stops. */
void vf_transfer_at(int preset, double position, float rgba[4]);

/* The values at positions 0 and 1. Lower ones are clear. */
void vf_transfer_range(int preset, const vf_layer *layer, double range[2]);

#endif
