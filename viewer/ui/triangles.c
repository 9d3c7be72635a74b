#include "triangles.glsl.h"
#include "viewer/gl/objects.h"
#include "viewer/ui/backend.h"

void vf_triangles_clear(vf_triangles *triangles)
{
    glDeleteProgram(triangles->program);
    glDeleteVertexArrays(1, &triangles->vertex_array);
    glDeleteBuffers(2, triangles->buffers);
    glDeleteTextures(1, &triangles->glyphs);
}

void vf_triangles_set_glyphs(vf_triangles *triangles, const uint8_t *alpha, int width, int height)
{
    glDeleteTextures(1, &triangles->glyphs);
    triangles->glyphs = vf_new_flat_texture(width, height, GL_R8);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                     (GLint[]){ GL_ONE, GL_ONE, GL_ONE, GL_RED });
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RED, GL_UNSIGNED_BYTE, alpha);
}

static void bind_buffers(vf_triangles *triangles)
{
    if (!triangles->vertex_array) {
        glGenVertexArrays(1, &triangles->vertex_array);
        glGenBuffers(2, triangles->buffers);
    }
    glBindVertexArray(triangles->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, triangles->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles->buffers[1]);
    glBindVertexBuffer(0, triangles->buffers[0], 0, sizeof(vf_vertex));
    glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, offsetof(vf_vertex, position));
    glVertexAttribFormat(1, 2, GL_FLOAT, GL_FALSE, offsetof(vf_vertex, in_texture));
    glVertexAttribFormat(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(vf_vertex, colour));
    for (int attribute = 0; attribute < 3; attribute++) {
        glVertexAttribBinding(attribute, 0);
        glEnableVertexAttribArray(attribute);
    }
}

vf_status vf_triangles_begin(vf_triangles *triangles, vf_point size, float pixels_per_point,
                             vf_error **err)
{
    VF_TRY(vf_program_use(&triangles->program, triangles_glsl, false, 0, err));
    bind_buffers(triangles);
    triangles->pixels_per_point = pixels_per_point;
    triangles->pixels =
        (vf_point){ roundf(size.x * pixels_per_point), roundf(size.y * pixels_per_point) };
    glUniform2f(vf_uniform("size"), size.x, size.y);
    glViewport(0, 0, (int)triangles->pixels.x, (int)triangles->pixels.y);
    glClearBufferfv(GL_COLOR, 0, (float[]){ 0.17F, 0.19F, 0.23F, 1 });
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return VF_OK;
}

void vf_triangles_load(const void *vertices, int vertex_count, const uint16_t *indices,
                       int index_count)
{
    glBufferData(GL_ARRAY_BUFFER, vertex_count * (GLsizeiptr)sizeof(vf_vertex), vertices,
                 GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, index_count * (GLsizeiptr)sizeof *indices, indices,
                 GL_STREAM_DRAW);
}

void vf_triangles_draw(const vf_triangles *triangles, unsigned texture, vf_rect clip,
                       unsigned first_vertex, unsigned first_index, unsigned count)
{
    float scale = triangles->pixels_per_point;
    if (clip.width <= 0 || clip.height <= 0)
        return;
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)(clip.x * scale), (int)(triangles->pixels.y - (clip.y + clip.height) * scale),
              (int)ceilf(clip.width * scale), (int)ceilf(clip.height * scale));
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, texture ? texture : triangles->glyphs);
    glActiveTexture(GL_TEXTURE0);
    glDrawElementsBaseVertex(GL_TRIANGLES, (int)count, GL_UNSIGNED_SHORT,
                             GSIZE_TO_POINTER(first_index * sizeof(uint16_t)), (int)first_vertex);
    glDisable(GL_SCISSOR_TEST);
}
