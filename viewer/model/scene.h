/* What is shown and how: the layers, the cursor and the cameras. It holds nothing of OpenGL. */
#ifndef VF_VIEWER_SCENE_H
#define VF_VIEWER_SCENE_H

#include "filters/display/view_keys.h"
#include "viewer/model/content.h"

#include <glib.h>
#include <voxflow/pipeline.h>

enum { VF_MAX_LAYERS = VF_MAX_INPUTS, VF_SLICE_PANES = VF_3D };

/* An image of one component may take any of the first three. */
typedef enum vf_style {
    VF_STYLE_IMAGE,
    VF_STYLE_HEAT,
    VF_STYLE_LABELS,
    VF_STYLE_COLOUR,
    VF_STYLE_VECTORS,
    VF_STYLE_MESH,
    VF_STYLE_TABLE,
} vf_style;

typedef struct vf_layer {
    vf_content *content;
    vf_content *details[VF_SLICE_PANES]; /* of a reduced image, what each pane shows */
    vf_excerpt asked[VF_SLICE_PANES];    /* and what it is about to show */
    vf_style style;
    double window[2], opacity;
    int colormap;
    int first_colour; /* added to labels, so that two masks differ */
    bool hidden, outline, window_is_set, is_peeked;
    bool is_too_wide; /* more is in view than may be computed */
} vf_layer;

typedef struct vf_scene {
    vf_layer layers[VF_MAX_LAYERS]; /* from the bottom up */
    int count, selected;
    int layout, volume; /* `volume` is -1 while it follows the layers */
    bool annotate, blocky;
    bool follows_scan; /* slices are cut along the first image's axes */

    vec3 cursor;
    vec3 pans[VF_PANES];
    double slice_zoom, volume_zoom;
    double turn[2]; /* degrees */
} vf_scene;

void vf_scene_clear(vf_scene *scene);

/*
 * Shows these contents. A layer of the same name keeps its look, and with `is_next_frame` its
 * automatic window too. The last `peeked` were asked for one by one, and are no heat maps.
 */
void vf_scene_show(vf_scene *scene, const GPtrArray *contents, guint peeked, bool is_next_frame);

/* Sets the look, the cursor and the cameras as a `view` or `render` line says. */
void vf_scene_arrange(vf_scene *scene, const vf_view_keys *keys);
void vf_scene_reset_cameras(vf_scene *scene);

/* The grid of the first image, which slices step through. NULL if there is none. */
const vf_grid *vf_scene_grid(const vf_scene *scene);
vf_box vf_scene_bounds(const vf_scene *scene);
bool vf_scene_is_flat(const vf_scene *scene); /* it has one view */

/* pictures.c: it is flat, and does not say where the patient's sides are. */
bool vf_scene_is_picture(const vf_scene *scene);

/* The layer whose window a drag changes, and the one that the 3D view casts rays through. */
vf_layer *vf_scene_windowed_layer(vf_scene *scene);
const vf_layer *vf_scene_volume_layer(const vf_scene *scene);
int vf_scene_volume_preset(const vf_scene *scene);

bool vf_layer_has_window(const vf_layer *layer);
void vf_layer_set_style(vf_layer *layer, vf_style style);
void vf_layer_set_window(vf_layer *layer, double low, double high);
void vf_layer_reset_window(vf_layer *layer);
const uint8_t *vf_layer_colour(const vf_layer *layer, double label);

#endif
