/* Where each view lies on the screen and in the patient. All of them project in parallel. */
#ifndef VF_VIEWER_PANES_H
#define VF_VIEWER_PANES_H

#include "viewer/model/scene.h"

typedef struct vf_pane {
    int kind; /* VF_AXIAL to VF_3D */
    vf_rect rect;
    vec3 centre;            /* the point in the middle of the rectangle */
    vec3 right, down, away; /* unit vectors */
    double mm_per_point;
    double radius;      /* of a ball about the centre that holds all layers */
    bool counts_pixels; /* it shows a picture that states no spacing */
} vf_pane;

typedef struct vf_panes {
    vf_pane at[VF_PANES];
    int count;
} vf_panes;

vf_panes vf_lay_out(const vf_scene *scene, vf_rect area);
const vf_pane *vf_pane_at(const vf_panes *panes, vf_point point);

vec3 vf_pane_to_world(const vf_pane *pane, vf_point point);
vf_point vf_pane_to_screen(const vf_pane *pane, vec3 point);

/* Moves the cursor by whole slices, up the world's axis, and keeps it within the image. */
void vf_pane_scroll(const vf_pane *pane, vf_scene *scene, int slices);

/* Which slice of how many the pane shows, from 1. False if it cuts the grid at an angle. */
bool vf_pane_slice(const vf_pane *pane, const vf_scene *scene, int64_t *slice, int64_t *count);

/* Whether the pane needs another part of a reduced image, which it then notes in `asked`. */
bool vf_layer_wants_detail(vf_layer *layer, const vf_pane *pane, const vf_display *display,
                           float pixels_per_point);

#endif
