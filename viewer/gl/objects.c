#include "viewer/gl/objects.h"

#include "common.glsl.h"
#include "core/base/text.h"
#include "core/private/palette.h"
#include "viewer/model/colours.h"

enum { COLOUR_STEPS = 256, COLOUR_ROWS = VF_COLORMAPS + VF_VOLUMES };

static vf_status attach_stage(GLuint program, GLenum stage, const char *text, int variant,
                              vf_error **err)
{
    g_autofree char *head = vf_format(
        "#version 430 core\n#define VERTEX %d\n#define FRAGMENT %d\n#define VARIANT %d\n"
        "#define LABEL_COLOURS %d\n",
        stage == GL_VERTEX_SHADER, stage == GL_FRAGMENT_SHADER, variant, VF_LABEL_COLOURS);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){ head, common_glsl, text }, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? VF_OK : vf_fail(err, VF_EDEVICE, "OpenGL cannot compile a shader: %s", log);
}

static vf_status link_program(GLuint program, const char *text, bool is_compute, int variant,
                              vf_error **err)
{
    VF_TRY(attach_stage(program, is_compute ? GL_COMPUTE_SHADER : GL_VERTEX_SHADER, text, variant,
                        err));
    if (!is_compute)
        VF_TRY(attach_stage(program, GL_FRAGMENT_SHADER, text, variant, err));
    glLinkProgram(program);
    GLint linked = 0;
    char log[1024] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked ? VF_OK : vf_fail(err, VF_EDEVICE, "OpenGL cannot link a shader: %s", log);
}

vf_status vf_program_use(GLuint *program, const char *text, bool is_compute, int variant,
                         vf_error **err)
{
    if (!*program) {
        GLuint built = glCreateProgram();
        vf_status status = link_program(built, text, is_compute, variant, err);
        if (status != VF_OK) {
            glDeleteProgram(built);
            return status;
        }
        *program = built;
    }
    glUseProgram(*program);
    return VF_OK;
}

GLint vf_uniform(const char *name)
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation(program, name);
}

void vf_set_float(const char *name, double value)
{
    glUniform1f(vf_uniform(name), (float)value);
}

void vf_set_vector(const char *name, vec3 value)
{
    glUniform3f(vf_uniform(name), (float)value.x, (float)value.y, (float)value.z);
}

void vf_set_palette(const vf_layer *layer)
{
    float palette[VF_LABEL_COLOURS][3];
    for (int label = 0; label < VF_LABEL_COLOURS; label++) {
        for (int c = 0; c < 3; c++)
            palette[label][c] = (float)vf_label_colour(label + 1 + layer->first_colour)[c] / 255;
    }
    glUniform3fv(vf_uniform("palette"), VF_LABEL_COLOURS, palette[0]);
}

void vf_set_label_colours(const vf_upload *upload)
{
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, upload->label_colours);
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(vf_uniform("coloured_labels"), upload->coloured_labels);
}

void vf_target_clear(vf_target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->depth);
    glDeleteTextures(1, &target->texture);
    *target = (vf_target){ 0 };
}

GLuint vf_new_flat_texture(int width, int height, GLenum format)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void vf_target_bind(vf_target *target, int width, int height, GLenum format, bool with_depth)
{
    if (target->width != width || target->height != height) {
        vf_target_clear(target);
        *target = (vf_target){ width, height, vf_new_flat_texture(width, height, format) };
        glGenFramebuffers(1, &target->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target->texture, 0);
        if (with_depth) {
            glGenRenderbuffers(1, &target->depth);
            glBindRenderbuffer(GL_RENDERBUFFER, target->depth);
            glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                      target->depth);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
}

void vf_set_mapping(const char *name, const vf_upload *upload, const vf_pane *pane,
                    const vf_target *target)
{
    const vf_grid *grid = &upload->shape.grid;
    vec3 corner = vf_pane_to_world(pane, (vf_point){ pane->rect.x, pane->rect.y });
    vec3 moves[3] = {
        vec3_scale(pane->right, pane->mm_per_point * pane->rect.width / target->width),
        vec3_scale(pane->down, pane->mm_per_point * pane->rect.height / target->height),
        pane->away,
    };
    vec3 first = vf_world_to_index(grid, corner);
    float columns[4][3];
    for (int i = 0; i < 3; i++) {
        vec3 rate = vec3_minus(vf_world_to_index(grid, vec3_move(corner, moves[i], 1)), first);
        for (int axis = 0; axis < 3; axis++)
            columns[i][axis] = (float)(rate.at[axis] / (double)grid->size[axis]);
        columns[3][i] = (float)((first.at[i] + 0.5) / (double)grid->size[i]);
    }
    glUniformMatrix4x3fv(vf_uniform(name), 1, GL_FALSE, columns[0]);
}

void vf_set_texture(const vf_upload *upload, const vf_pane *pane, const vf_target *target)
{
    glBindTexture(GL_TEXTURE_3D, upload->texture);
    vf_set_mapping("to_texture", upload, pane, target);
    glUniform1i(vf_uniform("layers"), upload->shape.components);
    vf_set_float("to_value", upload->shape.type == VF_F32 ? 1 : vf_type_max(upload->shape.type));
}

void vf_bind_colours(GLuint *texture)
{
    glActiveTexture(GL_TEXTURE1);
    if (!*texture) {
        float colours[COLOUR_ROWS][COLOUR_STEPS][4];
        for (int row = 0; row < COLOUR_ROWS; row++) {
            for (int step = 0; step < COLOUR_STEPS; step++) {
                double position = step / (COLOUR_STEPS - 1.0);
                if (row < VF_COLORMAPS)
                    vf_colormap_at(row, position, colours[row][step]);
                else
                    vf_transfer_at(row - VF_COLORMAPS, position, colours[row][step]);
            }
        }
        *texture = vf_new_flat_texture(COLOUR_STEPS, COLOUR_ROWS, GL_RGBA8);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, COLOUR_STEPS, COLOUR_ROWS, GL_RGBA, GL_FLOAT,
                        colours);
    }
    glBindTexture(GL_TEXTURE_2D, *texture);
    glActiveTexture(GL_TEXTURE0);
}
