/* What a painter keeps between frames, and how it draws one pane. */
#ifndef VF_VIEWER_GL_CANVAS_H
#define VF_VIEWER_GL_CANVAS_H

#include "viewer/gl/objects.h"

/* Where a mesh crosses a slice. */
typedef struct vf_segment {
    vf_point from, to;
    const uint8_t *colour;
} vf_segment;

/* One resolution of the 3D view. */
typedef struct vf_rendering {
    vf_target solids, picture;
    int rows_done;
} vf_rendering;

enum { VF_RAY_PROGRAMS = 5 };

typedef struct vf_painter {
    vf_upload uploads[VF_MAX_LAYERS], details[VF_MAX_LAYERS][VF_SLICE_PANES];
    GLuint slice_programs[VF_STYLE_MESH], ray_programs[VF_RAY_PROGRAMS], mesh_program;
    GLuint colours, no_vertices;
    GArray *painted[VF_PANES]; /* all the numbers that each picture was made from */

    vf_target slices[VF_SLICE_PANES];
    GArray *segments[VF_SLICE_PANES];

    /* A slow driver first gets a coarse 3D view, and then the fine one in strips. */
    vf_rendering coarse, fine;
    double seconds_per_ray;
} vf_painter;

/* slices.c and volume.c */
vf_status vf_paint_slice(vf_painter *painter, const vf_scene *scene, const vf_pane *pane, int width,
                         int height, vf_error **err);
vf_status vf_paint_volume(vf_painter *painter, const vf_scene *scene, const vf_pane *pane,
                          int width, int height, bool has_changed, double seconds, vf_error **err);

#endif
