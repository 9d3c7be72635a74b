/* Getting voxels and meshes into the driver. */
#include "viewer/gl/objects.h"

#include <string.h>

static const GLenum layouts[] = { GL_RED, GL_RG, GL_RGB, GL_RGBA };

static const struct {
    GLenum element, stored_as[4];
} formats[] = {
    [VF_U8] = { GL_UNSIGNED_BYTE, { GL_R8, GL_RG8, GL_RGB8, GL_RGBA8 } },
    [VF_I8] = { GL_BYTE, { GL_R8_SNORM, GL_RG8_SNORM, GL_RGB8_SNORM, GL_RGBA8_SNORM } },
    [VF_U16] = { GL_UNSIGNED_SHORT, { GL_R16, GL_RG16, GL_RGB16, GL_RGBA16 } },
    [VF_I16] = { GL_SHORT, { GL_R16_SNORM, GL_RG16_SNORM, GL_RGB16_SNORM, GL_RGBA16_SNORM } },
    [VF_F32] = { GL_FLOAT, { GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F } },
};

void vf_upload_clear(vf_upload *upload)
{
    if (upload->texture)
        glDeleteTextures(1, &upload->texture);
    if (upload->label_colours)
        glDeleteTextures(1, &upload->label_colours);
    if (upload->vertex_array) {
        glDeleteVertexArrays(1, &upload->vertex_array);
        glDeleteBuffers(3, upload->buffers);
    }
    *upload = (vf_upload){ 0 };
}

static void make_texture(vf_upload *upload, const vf_shape *shape)
{
    const int64_t *size = shape->grid.size;
    vf_upload_clear(upload);
    glGenTextures(1, &upload->texture);
    glBindTexture(GL_TEXTURE_3D, upload->texture);
    glTexStorage3D(GL_TEXTURE_3D, 1, formats[shape->type].stored_as[shape->components - 1],
                   (int)size[0], (int)size[1], (int)size[2]);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
}

static vf_status upload_voxels(vf_upload *upload, const vf_voxels *voxels, vf_error **err)
{
    const vf_shape *shape = vf_image_shape(voxels->image);
    const int64_t *size = shape->grid.size;
    if (!upload->texture || upload->shape.type != shape->type ||
        upload->shape.components != shape->components ||
        memcmp(upload->shape.grid.size, size, sizeof shape->grid.size) != 0)
        make_texture(upload, shape);
    upload->shape = *shape;

    GLuint staged = voxels->on_device ? vf_sharing_stage(voxels->on_device, voxels->image) : 0;
    const void *source = voxels->on_host;
    if (!staged && !source)
        VF_TRY(vf_image_read(voxels->image, &source, err));
    glBindTexture(GL_TEXTURE_3D, upload->texture);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staged);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, (int)size[0], (int)size[1], (int)size[2],
                    layouts[shape->components - 1], formats[shape->type].element, source);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    upload->was_shared = staged != 0;
    return VF_OK;
}

static void upload_label_colours(vf_upload *upload, const vf_label_set *set)
{
    enum { WIDTH = 1024 };
    g_autoptr(GArray) texels = g_array_new(FALSE, TRUE, sizeof(float[4]));
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        const vf_label *label = vf_label_set_at(set, i);
        float texel[4] = { [3] = (float)label->value };
        for (int c = 0; c < 3; c++)
            texel[c] = (float)label->colour[c] / 255;
        g_array_append_vals(texels, texel, label->has_colour);
    }
    glDeleteTextures(1, &upload->label_colours);
    upload->label_colours = 0;
    upload->coloured_labels = (int)texels->len;
    if (texels->len == 0)
        return;
    int rows = (upload->coloured_labels - 1) / WIDTH + 1;
    g_array_set_size(texels, rows * WIDTH);
    upload->label_colours = vf_new_flat_texture(WIDTH, rows, GL_RGBA32F);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, rows, GL_RGBA, GL_FLOAT, texels->data);
}

static void upload_mesh(vf_upload *upload, const vf_content *content)
{
    vf_upload_clear(upload);
    glGenVertexArrays(1, &upload->vertex_array);
    glBindVertexArray(upload->vertex_array);
    glGenBuffers(3, upload->buffers);
    for (int i = 0; i < 2; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, upload->buffers[i]);
        glBufferData(GL_ARRAY_BUFFER,
                     vf_mesh_vertex_count(content->value.mesh) * (GLsizeiptr)sizeof(float[3]),
                     i ? content->normals : content->vertices, GL_STATIC_DRAW);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(i);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload->buffers[2]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 vf_mesh_triangle_count(content->value.mesh) * (GLsizeiptr)sizeof(uint32_t[3]),
                 content->triangles, GL_STATIC_DRAW);
}

vf_status vf_upload_content(vf_upload *upload, const vf_content *content, vf_error **err)
{
    if (upload->serial == content->serial)
        return VF_OK;
    gint64 start = g_get_monotonic_time();
    if (content->drawn.image)
        VF_TRY(upload_voxels(upload, &content->drawn, err));
    else if (content->value.kind == VF_MESH)
        upload_mesh(upload, content);
    else
        vf_upload_clear(upload);
    upload_label_colours(upload, vf_content_label_set(content));
    glFinish();
    upload->serial = content->serial;
    upload->ms = (double)(g_get_monotonic_time() - start) / 1000;
    GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return vf_fail(err, fault == GL_OUT_OF_MEMORY ? VF_ENOMEM : VF_EDEVICE,
                       "OpenGL cannot hold %s (error 0x%x)", content->name, fault);
    return VF_OK;
}
