/* Draws each pane into a texture, and again only when something that it shows has changed. */
#ifndef VF_VIEWER_PAINTER_H
#define VF_VIEWER_PAINTER_H

#include "viewer/gl/canvas.h"

/* Frees all that it holds. It may be used again. */
void vf_painter_clear(vf_painter *painter);

/* Frees the layers' copies and the pictures, and keeps the programs. */
void vf_painter_unload(vf_painter *painter);

/* Spends about `seconds` on the 3D view, which may be INFINITY. */
vf_status vf_paint(vf_painter *painter, const vf_scene *scene, const vf_panes *panes,
                   float pixels_per_point, double seconds, vf_error **err);

/* Whether another call would sharpen the 3D view. */
bool vf_painter_is_refining(const vf_painter *painter, const vf_panes *panes);

/* What the current context can take. */
vf_display vf_display_limits(void);

#endif
