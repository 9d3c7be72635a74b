/* The names of the labels that a slice shows. It reads every point, so it suits still pictures. */
#ifndef VF_VIEWER_LEGEND_H
#define VF_VIEWER_LEGEND_H

#include "viewer/model/panes.h"

/* In the top right corner of each slice: the largest named labels, as many as there is room for. */
vf_status vf_draw_legends(const vf_scene *scene, const vf_panes *panes, vf_error **err);

#endif
