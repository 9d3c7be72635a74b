#include "viewer/model/scene.h"

#include "core/private/palette.h"

#include <string.h>

static void drop_contents(vf_layer *layer)
{
    g_clear_pointer(&layer->content, vf_content_unref);
    for (int pane = 0; pane < VF_SLICE_PANES; pane++)
        g_clear_pointer(&layer->details[pane], vf_content_unref);
    memset(layer->asked, 0, sizeof layer->asked);
}

void vf_scene_clear(vf_scene *scene)
{
    for (int i = 0; i < scene->count; i++)
        drop_contents(&scene->layers[i]);
    *scene = (vf_scene){ .layout = VF_LAYOUT_ALL, .volume = -1, .slice_zoom = 1, .volume_zoom = 1 };
}

bool vf_layer_has_window(const vf_layer *layer)
{
    return layer->style != VF_STYLE_LABELS && layer->style < VF_STYLE_MESH;
}

void vf_layer_set_window(vf_layer *layer, double low, double high)
{
    layer->window[0] = low;
    layer->window[1] = high;
    layer->window_is_set = true;
}

void vf_layer_reset_window(vf_layer *layer)
{
    const vf_summary *summary = &layer->content->summary;
    if (layer->style == VF_STYLE_COLOUR && vf_content_shape(layer->content)->type == VF_U8)
        vf_layer_set_window(layer, 0, 255);
    else if (layer->style == VF_STYLE_VECTORS)
        vf_layer_set_window(layer, 0, summary->window[1]);
    else
        vf_layer_set_window(layer, summary->window[0], summary->window[1]);
    layer->window_is_set = false;
}

void vf_layer_set_style(vf_layer *layer, vf_style style)
{
    bool inverted =
        style == VF_STYLE_IMAGE &&
        g_strcmp0(vf_image_meta(layer->content->value.image, "display_inverted"), "true") == 0;
    layer->style = style;
    layer->opacity = style == VF_STYLE_LABELS ? 0.3 : style == VF_STYLE_HEAT ? 0.6 : 1;
    layer->colormap = style == VF_STYLE_HEAT      ? VF_HOT
                      : style == VF_STYLE_VECTORS ? VF_RAINBOW
                      : inverted                  ? VF_INVERSE
                                                  : VF_GREY;
}

const uint8_t *vf_layer_colour(const vf_layer *layer, double label)
{
    const vf_label *entry = vf_find_label(vf_content_label_set(layer->content), label);
    return entry && entry->has_colour ? entry->colour
                                      : vf_label_colour(fabs(label) + layer->first_colour);
}

static vf_style usual_style(const vf_content *content, bool is_overlay, bool is_peeked)
{
    const vf_shape *shape = vf_content_shape(content);
    if (!shape)
        return content->value.kind == VF_MESH ? VF_STYLE_MESH : VF_STYLE_TABLE;
    if (vf_content_label_set(content))
        return VF_STYLE_LABELS;
    if (vf_shape_is_colour(shape))
        return VF_STYLE_COLOUR;
    if (vf_shape_is_vectors(shape))
        return VF_STYLE_VECTORS;
    if (shape->labels || (is_overlay && content->summary.looks_like_labels))
        return VF_STYLE_LABELS;
    return is_overlay && !is_peeked ? VF_STYLE_HEAT : VF_STYLE_IMAGE;
}

static bool is_same_sort(const vf_content *a, const vf_content *b)
{
    const vf_shape *first = vf_content_shape(a), *second = vf_content_shape(b);
    return a->value.kind == b->value.kind && g_str_equal(a->name, b->name) &&
           !vf_content_label_set(a) == !vf_content_label_set(b) &&
           (!first || (first->labels == second->labels && first->components == second->components));
}

static bool has_own_colour(const vf_layer *layer)
{
    return layer->style == VF_STYLE_LABELS || layer->style == VF_STYLE_MESH;
}

static int free_colour(const vf_scene *scene)
{
    /* The first colour is red, which is lost on stained tissue. */
    unsigned taken = scene->count && scene->layers[0].style == VF_STYLE_COLOUR;
    for (int i = 0; i < scene->count; i++)
        taken |= has_own_colour(&scene->layers[i]) ? 1U << scene->layers[i].first_colour : 0;
    return __builtin_ctz(~taken);
}

/* A smoothed scan is best compared with the scan in the same window. */
static void borrow_window(vf_layer *layer, const vf_layer *below)
{
    const double *own = layer->content->summary.window, *other = below->content->summary.window;
    if (below->window_is_set && below->style == layer->style &&
        fabs(own[0] - other[0]) + fabs(own[1] - other[1]) < (other[1] - other[0]) / 2)
        vf_layer_set_window(layer, below->window[0], below->window[1]);
}

static vf_layer new_layer(const vf_scene *scene, vf_content *content, bool is_peeked)
{
    vf_layer layer = { vf_content_ref(content), .outline = true,
                       .first_colour = free_colour(scene) };
    vf_layer_set_style(&layer, usual_style(content, vf_scene_grid(scene) != NULL, is_peeked));
    vf_layer_reset_window(&layer);
    if (is_peeked && scene->count)
        borrow_window(&layer, &scene->layers[0]);
    return layer;
}

static vf_layer carry_over(vf_layer *old, vf_content *content, bool is_next_frame)
{
    vf_layer layer = *old;
    *old = (vf_layer){ 0 };
    if (layer.content != content) {
        drop_contents(&layer);
        layer.content = vf_content_ref(content);
    }
    if (!layer.window_is_set && !is_next_frame)
        vf_layer_reset_window(&layer);
    return layer;
}

void vf_scene_show(vf_scene *scene, const GPtrArray *contents, guint peeked, bool is_next_frame)
{
    vf_scene before = *scene;
    scene->count = 0;
    for (guint i = 0; i < MIN(contents->len, VF_MAX_LAYERS); i++) {
        vf_content *content = contents->pdata[i];
        bool is_peeked = i + peeked >= contents->len;
        vf_layer *old = before.layers, *end = before.layers + before.count;
        while (old < end && !(old->content && is_same_sort(old->content, content)))
            old++;
        vf_layer layer = old < end ? carry_over(old, content, is_next_frame)
                                   : new_layer(scene, content, is_peeked);
        layer.is_peeked = is_peeked;
        /* An opaque image goes under the overlays. */
        int at = scene->count++;
        for (; is_peeked && layer.style == VF_STYLE_IMAGE && at > 1 &&
               scene->layers[at - 1].style != VF_STYLE_IMAGE;
             at--)
            scene->layers[at] = scene->layers[at - 1];
        scene->layers[at] = layer;
        if (old == end && is_peeked)
            scene->selected = at;
    }
    scene->selected = MAX(MIN(scene->selected, scene->count - 1), 0);
    vf_scene_clear(&before);
}

const vf_grid *vf_scene_grid(const vf_scene *scene)
{
    for (int i = 0; i < scene->count; i++) {
        const vf_shape *shape = vf_content_shape(scene->layers[i].content);
        if (shape)
            return &shape->grid;
    }
    return NULL;
}

bool vf_scene_is_flat(const vf_scene *scene)
{
    const vf_grid *grid = vf_scene_grid(scene);
    return grid && grid->size[2] == 1;
}

vf_box vf_scene_bounds(const vf_scene *scene)
{
    vf_box bounds = VF_EMPTY_BOX;
    for (int i = 0; i < scene->count; i++) {
        const vf_content *content = scene->layers[i].content;
        if (content->value.kind == VF_IMAGE)
            return content->bounds;
        for (int corner = 0; corner < 8 && isfinite(content->bounds.low.x); corner++)
            vf_box_include(&bounds, vf_box_corner(content->bounds, corner));
    }
    return isfinite(bounds.low.x) ? bounds : (vf_box){ VEC3(-1, -1, -1), VEC3(1, 1, 1) };
}

vf_layer *vf_scene_windowed_layer(vf_scene *scene)
{
    vf_layer *selected = &scene->layers[scene->selected];
    if (scene->count && vf_layer_has_window(selected) && !selected->hidden)
        return selected;
    return (vf_layer *)vf_scene_volume_layer(scene);
}

const vf_layer *vf_scene_volume_layer(const vf_scene *scene)
{
    for (int i = scene->count; i-- > 0;) {
        const vf_layer *layer = &scene->layers[i];
        if (!layer->hidden && (layer->style == VF_STYLE_IMAGE || layer->style == VF_STYLE_COLOUR))
            return layer;
    }
    return NULL;
}

int vf_scene_volume_preset(const vf_scene *scene)
{
    const vf_layer *volume = vf_scene_volume_layer(scene);
    if (!volume || scene->volume >= 0)
        return volume ? scene->volume : VF_VOLUME_NONE;
    for (int i = 0; i < scene->count; i++) {
        if (has_own_colour(&scene->layers[i]) && !scene->layers[i].hidden)
            return VF_VOLUME_GLASS;
    }
    return volume->content->summary.looks_like_ct ? VF_VOLUME_VESSELS : VF_VOLUME_WINDOW;
}

void vf_scene_reset_cameras(vf_scene *scene)
{
    memset(scene->pans, 0, sizeof scene->pans);
    scene->slice_zoom = scene->volume_zoom = 1;
}

/* On a voxel's centre, so that slices of a straight scan blend no two of its own. */
static vec3 usual_cursor(const vf_scene *scene)
{
    vec3 cursor = vf_box_middle(vf_scene_bounds(scene));
    for (int i = 0; i < scene->count; i++) {
        const vf_layer *layer = &scene->layers[i];
        if (layer->style == VF_STYLE_LABELS && vf_find_middle(&layer->content->drawn, &cursor))
            break;
    }
    const vf_grid *grid = vf_scene_grid(scene);
    if (!grid)
        return cursor;
    vec3 index = vf_world_to_index(grid, cursor);
    for (int axis = 0; axis < 3; axis++)
        index.at[axis] = CLAMP(floor(index.at[axis] + 0.501), 0, (double)grid->size[axis] - 1);
    return vf_index_to_world(grid, index);
}

static void arrange_layers(vf_scene *scene, const vf_view_keys *keys)
{
    vf_layer *lowest = NULL, *topmost = NULL;
    for (int i = 0; i < scene->count; i++) {
        vf_layer *layer = &scene->layers[i];
        layer->outline = keys->outline;
        if (!isnan(keys->opacity) && (i > 0 || layer->style == VF_STYLE_LABELS))
            layer->opacity = keys->opacity;
        if (vf_layer_has_window(layer)) {
            lowest = lowest ? lowest : layer;
            topmost = layer;
        }
    }
    if (lowest && keys->window.count)
        vf_layer_set_window(lowest, keys->window.value[0], keys->window.value[1]);
    if (topmost && keys->colormap >= 0)
        topmost->colormap = keys->colormap;
}

void vf_scene_arrange(vf_scene *scene, const vf_view_keys *keys)
{
    arrange_layers(scene, keys);
    vf_scene_reset_cameras(scene);
    scene->layout = keys->layout;
    scene->volume = keys->volume;
    scene->annotate = keys->annotate;
    scene->slice_zoom = scene->volume_zoom = keys->zoom;
    memcpy(scene->turn, keys->turn.value, sizeof scene->turn);
    const double *position = keys->position.value;
    scene->cursor =
        keys->position.count ? VEC3(position[0], position[1], position[2]) : usual_cursor(scene);
    /* Zooming in keeps the cursor where it was in each slice. */
    vec3 off_centre = vec3_minus(scene->cursor, vf_box_middle(vf_scene_bounds(scene)));
    for (int pane = 0; pane < VF_SLICE_PANES && keys->zoom > 1; pane++)
        scene->pans[pane] = vec3_scale(off_centre, 1 - 1 / keys->zoom);
}
