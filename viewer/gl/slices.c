/* A slice: each image blended over those below it, and the lines where meshes cross it. */
#include "slice.glsl.h"
#include "viewer/gl/canvas.h"

static vf_status draw_image(vf_painter *painter, const vf_scene *scene, int index,
                            const vf_pane *pane, vf_error **err)
{
    const vf_layer *layer = &scene->layers[index];
    const vf_target *target = &painter->slices[pane->kind];
    const vf_upload *detail = &painter->details[index][pane->kind];
    VF_TRY(vf_program_use(&painter->slice_programs[layer->style], slice_glsl, false,
                          (int)layer->style, err));
    vf_set_float("low", layer->window[0]);
    vf_set_float("span", layer->window[1] - layer->window[0]);
    vf_set_float("colour_row", layer->colormap);
    vf_set_float("opacity", layer->opacity);
    vf_set_float("outline", layer->outline);
    vf_set_float("blocky", scene->blocky);
    vf_set_float("point", (float)target->width / pane->rect.width);
    vf_set_vector("right", pane->right);
    vf_set_vector("down", pane->down);
    vf_set_palette(layer);
    vf_set_label_colours(&painter->uploads[index]);
    if (detail->texture) {
        vf_set_float("has_hole", false);
        vf_set_texture(detail, pane, target);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        vf_set_mapping("to_hole", detail, pane, target);
    }
    vf_set_float("has_hole", detail->texture != 0);
    vf_set_texture(&painter->uploads[index], pane, target);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return VF_OK;
}

static void cut_mesh(GArray *segments, const vf_layer *layer, const vf_pane *pane)
{
    const vf_content *mesh = layer->content;
    double level = vec3_dot(pane->centre, pane->away);
    int64_t triangles = vf_mesh_triangle_count(mesh->value.mesh);
    for (int64_t triangle = 0; triangle < triangles; triangle++) {
        vec3 corners[3];
        double heights[3];
        for (int i = 0; i < 3; i++) {
            const float *vertex = mesh->vertices + 3 * (size_t)mesh->triangles[3 * triangle + i];
            corners[i] = VEC3(vertex[0], vertex[1], vertex[2]);
            heights[i] = vec3_dot(corners[i], pane->away) - level;
        }
        vf_point ends[3];
        int found = 0;
        for (int i = 0, j = 2; i < 3; j = i++) {
            if ((heights[i] < 0) != (heights[j] < 0))
                ends[found++] = vf_pane_to_screen(
                    pane, vec3_move(corners[i], vec3_minus(corners[j], corners[i]),
                                    heights[i] / (heights[i] - heights[j])));
        }
        if (found == 2)
            g_array_append_val(segments,
                               ((vf_segment){ ends[0], ends[1], vf_layer_colour(layer, 1) }));
    }
}

vf_status vf_paint_slice(vf_painter *painter, const vf_scene *scene, const vf_pane *pane, int width,
                         int height, vf_error **err)
{
    GArray **segments = &painter->segments[pane->kind];
    g_clear_pointer(segments, g_array_unref);
    *segments = g_array_new(FALSE, FALSE, sizeof(vf_segment));
    if (!painter->no_vertices)
        glGenVertexArrays(1, &painter->no_vertices);
    glBindVertexArray(painter->no_vertices);
    vf_target_bind(&painter->slices[pane->kind], width, height, GL_RGBA8, false);
    glClearBufferfv(GL_COLOR, 0, (float[]){ 0, 0, 0, 1 });
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (int i = 0; i < scene->count; i++) {
        const vf_layer *layer = &scene->layers[i];
        if (!layer->hidden && layer->style == VF_STYLE_MESH)
            cut_mesh(*segments, layer, pane);
        else if (!layer->hidden && layer->style != VF_STYLE_TABLE)
            VF_TRY(draw_image(painter, scene, i, pane, err));
    }
    return VF_OK;
}
