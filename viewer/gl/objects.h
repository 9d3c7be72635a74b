/* Programs, textures and targets. A zeroed one is empty. All need a current OpenGL 4.3 context. */
#ifndef VF_VIEWER_OBJECTS_H
#define VF_VIEWER_OBJECTS_H

#include "viewer/model/panes.h"

#include <epoxy/gl.h>

/*
 * Builds the program unless it exists, and uses it. The text has a part for each stage, under
 * `#if VERTEX` and `#if FRAGMENT`, or is a compute shader. It sees `variant` as VARIANT.
 */
vf_status vf_program_use(GLuint *program, const char *text, bool is_compute, int variant,
                         vf_error **err);

/* Uniforms of the program in use. */
GLint vf_uniform(const char *name);
void vf_set_float(const char *name, double value);
void vf_set_vector(const char *name, vec3 value);
void vf_set_palette(const vf_layer *layer);

/* A content's copy in the driver: a 3D texture, or a mesh's buffers. */
typedef struct vf_upload {
    unsigned serial;
    vf_shape shape;
    GLuint label_colours; /* a flat texture: red, green, blue and value, in order of value */
    int coloured_labels;
    GLuint texture, vertex_array, buffers[3];
    bool was_shared;
    double ms;
} vf_upload;

/* Binds the colours that the content gives its labels, and sets how many they are. */
void vf_set_label_colours(const vf_upload *upload);

/* Does nothing if it holds that content already. */
vf_status vf_upload_content(vf_upload *upload, const vf_content *content, vf_error **err);
void vf_upload_clear(vf_upload *upload);

/* A 2D texture, which it leaves bound. */
GLuint vf_new_flat_texture(int width, int height, GLenum format);

/* Something to draw into. Its first row is the top one. */
typedef struct vf_target {
    int width, height;
    GLuint texture, depth, framebuffer;
} vf_target;

/* Makes it that size and draws into it from now on. */
void vf_target_bind(vf_target *target, int width, int height, GLenum format, bool with_depth);
void vf_target_clear(vf_target *target);

/*
 * Sets the mat4x3 `name`, which takes a pixel of the target, a distance in mm behind the pane, and
 * 1, to a position in the texture.
 */
void vf_set_mapping(const char *name, const vf_upload *upload, const vf_pane *pane,
                    const vf_target *target);

/* Binds the texture and sets `to_texture`, `layers`, and `to_value`, which undoes GL's scaling. */
void vf_set_texture(const vf_upload *upload, const vf_pane *pane, const vf_target *target);

/* Binds a texture whose rows are the colour maps and then the transfer functions. */
void vf_bind_colours(GLuint *texture);

#endif
