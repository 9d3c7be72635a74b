/* The panes' pictures, and what is written and drawn over them. */
#ifndef VF_VIEWER_ANNOTATIONS_H
#define VF_VIEWER_ANNOTATIONS_H

#include "viewer/gl/painter.h"
#include "viewer/ui/widgets.h"

void vf_draw_panes(const vf_scene *scene, const vf_panes *panes, const vf_painter *painter);

/* Only the pane whose plane holds both ends draws it. */
void vf_draw_ruler(const vf_pane *pane, vec3 from, vec3 to);
void vf_draw_seed(const vf_pane *pane, vec3 seed, double slice_mm);

#endif
