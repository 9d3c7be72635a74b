/* What Dear ImGui needs from us: fonts, and a way to draw its triangles. */
#ifndef VF_VIEWER_BACKEND_H
#define VF_VIEWER_BACKEND_H

#include "viewer/model/vector.h"

VF_BEGIN_DECLS

extern const char vf_regular_font[], vf_regular_font_end[], vf_bold_font[], vf_bold_font_end[];

typedef struct vf_vertex {
    vf_point position, in_texture;
    uint8_t colour[4];
} vf_vertex;

typedef struct vf_triangles {
    unsigned program, vertex_array, buffers[2], glyphs;
    vf_point pixels;
    float pixels_per_point;
} vf_triangles;

void vf_triangles_clear(vf_triangles *triangles);
void vf_triangles_set_glyphs(vf_triangles *triangles, const uint8_t *alpha, int width, int height);

/* Draws into the framebuffer that is bound. */
vf_status vf_triangles_begin(vf_triangles *triangles, vf_point size, float pixels_per_point,
                             vf_error **err);
void vf_triangles_load(const void *vertices, int vertex_count, const uint16_t *indices,
                       int index_count);
void vf_triangles_draw(const vf_triangles *triangles, unsigned texture, vf_rect clip,
                       unsigned first_vertex, unsigned first_index, unsigned count);

VF_END_DECLS
#endif
