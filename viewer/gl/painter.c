#include "viewer/gl/painter.h"

#include "viewer/model/colours.h"

#include <string.h>

vf_display vf_display_limits(void)
{
    GLint side = 0;
    glGetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &side);
    return (vf_display){ .longest_side = side };
}

void vf_painter_unload(vf_painter *painter)
{
    for (int i = 0; i < VF_MAX_LAYERS; i++) {
        vf_upload_clear(&painter->uploads[i]);
        for (int pane = 0; pane < VF_SLICE_PANES; pane++)
            vf_upload_clear(&painter->details[i][pane]);
    }
    for (int pane = 0; pane < VF_PANES; pane++)
        g_clear_pointer(&painter->painted[pane], g_array_unref);
    for (int pane = 0; pane < VF_SLICE_PANES; pane++) {
        vf_target_clear(&painter->slices[pane]);
        g_clear_pointer(&painter->segments[pane], g_array_unref);
    }
    vf_rendering *renderings[] = { &painter->coarse, &painter->fine };
    for (size_t i = 0; i < G_N_ELEMENTS(renderings); i++) {
        vf_target_clear(&renderings[i]->solids);
        vf_target_clear(&renderings[i]->picture);
    }
}

void vf_painter_clear(vf_painter *painter)
{
    vf_painter_unload(painter);
    for (int i = 0; i < VF_STYLE_MESH; i++)
        glDeleteProgram(painter->slice_programs[i]);
    for (int i = 0; i < VF_RAY_PROGRAMS; i++)
        glDeleteProgram(painter->ray_programs[i]);
    glDeleteProgram(painter->mesh_program);
    glDeleteTextures(1, &painter->colours);
    glDeleteVertexArrays(1, &painter->no_vertices);
    *painter = (vf_painter){ 0 };
}

static vf_status follow(vf_upload *upload, const vf_content *content, vf_error **err)
{
    if (content)
        return vf_upload_content(upload, content, err);
    vf_upload_clear(upload);
    return VF_OK;
}

static vf_status upload_layers(vf_painter *painter, const vf_scene *scene, vf_error **err)
{
    for (int i = 0; i < VF_MAX_LAYERS; i++) {
        const vf_layer *layer = i < scene->count ? &scene->layers[i] : &(vf_layer){ 0 };
        VF_TRY(follow(&painter->uploads[i], layer->content, err));
        for (int pane = 0; pane < VF_SLICE_PANES; pane++)
            VF_TRY(follow(&painter->details[i][pane], layer->details[pane], err));
    }
    return VF_OK;
}

#define NOTE(array, ...)                                                                           \
    g_array_append_vals(array, (double[]){ __VA_ARGS__ },                                          \
                        sizeof((double[]){ __VA_ARGS__ }) / sizeof(double))

static void note_slice(GArray *numbers, const vf_scene *scene, int pane)
{
    NOTE(numbers, scene->blocky);
    for (const vf_layer *layer = scene->layers; layer < scene->layers + scene->count; layer++)
        NOTE(numbers, layer->details[pane] ? layer->details[pane]->serial : 0, layer->window[0],
             layer->window[1], layer->opacity, layer->colormap, layer->outline);
}

static void note_volume(GArray *numbers, const vf_scene *scene)
{
    const vf_layer *layer = vf_scene_volume_layer(scene);
    int preset = vf_scene_volume_preset(scene);
    double range[2] = { 0 };
    if (preset != VF_VOLUME_NONE)
        vf_transfer_range(preset, layer, range);
    NOTE(numbers, preset, range[0], range[1], layer ? layer->colormap : 0);
}

static bool has_changed(vf_painter *painter, const vf_scene *scene, const vf_pane *pane,
                        float pixels_per_point)
{
    g_autoptr(GArray) before = painter->painted[pane->kind];
    GArray *now = painter->painted[pane->kind] = g_array_new(FALSE, FALSE, sizeof(double));
    NOTE(now, pane->rect.x, pane->rect.y, pane->rect.width, pane->rect.height, pane->mm_per_point,
         pixels_per_point);
    for (int axis = 0; axis < 3; axis++)
        NOTE(now, pane->centre.at[axis], pane->right.at[axis], pane->down.at[axis]);
    for (const vf_layer *layer = scene->layers; layer < scene->layers + scene->count; layer++)
        NOTE(now, layer->content->serial, layer->style, layer->hidden, layer->first_colour);
    if (pane->kind == VF_3D)
        note_volume(now, scene);
    else
        note_slice(now, scene, pane->kind);
    return !before || before->len != now->len ||
           memcmp(before->data, now->data, now->len * sizeof(double)) != 0;
}

vf_status vf_paint(vf_painter *painter, const vf_scene *scene, const vf_panes *panes,
                   float pixels_per_point, double seconds, vf_error **err)
{
    VF_TRY(upload_layers(painter, scene, err));
    vf_bind_colours(&painter->colours);
    for (const vf_pane *pane = panes->at; pane < panes->at + panes->count; pane++) {
        int width = (int)lroundf(pane->rect.width * pixels_per_point),
            height = (int)lroundf(pane->rect.height * pixels_per_point);
        bool changed = has_changed(painter, scene, pane, pixels_per_point);
        if (pane->kind == VF_3D)
            VF_TRY(vf_paint_volume(painter, scene, pane, width, height, changed, seconds, err));
        else if (changed)
            VF_TRY(vf_paint_slice(painter, scene, pane, width, height, err));
    }
    return VF_OK;
}

bool vf_painter_is_refining(const vf_painter *painter, const vf_panes *panes)
{
    return panes->count && panes->at[panes->count - 1].kind == VF_3D &&
           painter->fine.rows_done < painter->fine.picture.height;
}
