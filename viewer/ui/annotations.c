#include "viewer/ui/annotations.h"

static const char *const pane_names[] = { "Axial", "Coronal", "Sagittal", "3D" };

/* A crosshair's line has the colour of the pane that shows that plane. */
static const vf_colour pane_colours[] = { 0x56a4ffffU, 0x5fd6a4ffU, 0xf5c05cffU, VF_INK };
static const vf_colour ruler_colour = 0xffe066ffU, shade = 0x000000b0U;
static const float margin = 12, least_annotated_side = 120;

/* It stays legible over bright voxels. */
static void caption(vf_rect rect, vf_align align, vf_font font, vf_colour colour, const char *text)
{
    vf_point size = vf_text_size(font, 0, text);
    vf_rect behind = { rect.x + (rect.width - size.x) * (float)align / 2,
                       vf_middle(rect).y - size.y / 2, size.x, size.y };
    vf_draw_rect(vf_inset(behind, -4, -1), shade, 4);
    vf_put_text(rect, align, font, colour, text);
}

static void caption_at(vf_point at, vf_font font, vf_colour colour, const char *text)
{
    caption((vf_rect){ at.x - 60, at.y - 10, 120, 20 }, VF_CENTRED, font, colour, text);
}

static const char *side_towards(vec3 direction)
{
    static const char *const sides[3][2] = { { "R", "L" }, { "A", "P" }, { "I", "S" } };
    int axis = vec3_longest_axis(direction);
    return sides[axis][direction.at[axis] > 0];
}

static void draw_letters(const vf_pane *pane)
{
    vf_rect inner = vf_inset(pane->rect, 15, 16);
    vf_point middle = vf_middle(inner);
    const vf_point places[] = { { inner.x, middle.y },
                                { inner.x + inner.width, middle.y },
                                { middle.x, inner.y },
                                { middle.x, inner.y + inner.height } };
    for (int i = 0; i < 4; i++)
        caption_at(places[i], VF_BOLD, 0xc9d1deffU,
                   side_towards(vec3_scale(i < 2 ? pane->right : pane->down, i % 2 ? 1 : -1)));
}

static void draw_crosshair(const vf_pane *pane, const vf_scene *scene)
{
    static const float hole = 9;
    vf_point at = vf_pane_to_screen(pane, scene->cursor);
    vf_rect inner = vf_inset(pane->rect, 30, 30);
    at = (vf_point){ floorf(at.x), floorf(at.y) };
    vf_colour level = vf_fade(pane_colours[2 - vec3_longest_axis(pane->down)], 0.6),
              upright = vf_fade(pane_colours[2 - vec3_longest_axis(pane->right)], 0.6);
    float right = inner.x + inner.width, bottom = inner.y + inner.height;
    vf_clip_begin(inner);
    vf_draw_rect((vf_rect){ inner.x, at.y, fmaxf(at.x - hole - inner.x, 0), 1 }, level, 0);
    vf_draw_rect((vf_rect){ at.x + hole, at.y, fmaxf(right - at.x, 0), 1 }, level, 0);
    vf_draw_rect((vf_rect){ at.x, inner.y, 1, fmaxf(at.y - hole - inner.y, 0) }, upright, 0);
    vf_draw_rect((vf_rect){ at.x, at.y + hole, 1, fmaxf(bottom - at.y, 0) }, upright, 0);
    vf_clip_end();
}

static char *length_text(const vf_pane *pane, double mm)
{
    if (pane->counts_pixels)
        return vf_format(mm < 100 ? "%.3g px" : "%.0f px", mm);
    return mm < 1 ? vf_format("%.3g µm", mm * 1000)
                  : vf_format(mm < 100 ? "%.3g mm" : "%.0f mm", mm);
}

static void draw_scale_bar(const vf_pane *pane)
{
    double most = fmin(pane->rect.width / 4, 130) * pane->mm_per_point,
           mm = pow(10, floor(log10(most)));
    mm *= most >= 5 * mm ? 5 : most >= 2 * mm ? 2 : 1;
    vf_rect inner = vf_inset(pane->rect, margin, margin), bar = vf_cut_bottom(&inner, 5);
    bar = vf_cut_right(&bar, roundf((float)(mm / pane->mm_per_point)));
    vf_draw_rect(vf_inset(bar, -3, -1), shade, 2);
    vf_draw_rect((vf_rect){ bar.x, bar.y + 4, bar.width, 1 }, VF_INK, 0);
    vf_draw_rect((vf_rect){ bar.x, bar.y, 1, 4 }, VF_INK, 0);
    vf_draw_rect((vf_rect){ bar.x + bar.width - 1, bar.y, 1, 4 }, VF_INK, 0);
    g_autofree char *text = length_text(pane, mm);
    caption_at((vf_point){ vf_middle(bar).x, bar.y - 9 }, VF_SMALL, VF_DIM, text);
}

static void draw_axes(const vf_pane *pane)
{
    static const vec3 axes[] = { { { 1, 0, 0 } }, { { 0, -1, 0 } }, { { 0, 0, 1 } } };
    vf_point origin = { pane->rect.x + 46, pane->rect.y + pane->rect.height - 42 };
    for (int i = 0; i < 3; i++) {
        float x = (float)vec3_dot(axes[i], pane->right), y = (float)vec3_dot(axes[i], pane->down);
        vf_point tip = { origin.x + 28 * x, origin.y + 28 * y };
        vf_draw_line(origin, tip, vf_fade(pane_colours[2 - i], 0.8), 1.5F);
        vf_draw_disc(tip, 8, pane_colours[2 - i]);
        vf_put_text((vf_rect){ tip.x - 8, tip.y - 8, 16, 16 }, VF_CENTRED, VF_SMALL, 0x08121fffU,
                    side_towards(axes[i]));
    }
}

static char *position_text(const vf_pane *pane, const vf_scene *scene)
{
    int64_t slice = 0, count = 0;
    if (pane->kind == VF_3D) {
        int preset = vf_scene_volume_preset(scene);
        return g_strdup(preset == VF_VOLUME_NONE ? "" : VF_WORDS(VF_VOLUME_NAMES)[preset]);
    }
    if (vf_scene_grid(scene) && vf_pane_slice(pane, scene, &slice, &count))
        return vf_format("%" G_GINT64_FORMAT " / %" G_GINT64_FORMAT, slice, count);
    double mm = scene->cursor.at[vec3_longest_axis(pane->away)];
    vec3 towards = { 0 };
    towards.at[vec3_longest_axis(pane->away)] = mm < 0 ? -1 : 1;
    return vf_format("%s %.1f mm", side_towards(towards), fabs(mm));
}

static void draw_title(const vf_pane *pane, const vf_scene *scene)
{
    vf_rect inner = vf_inset(pane->rect, margin, 7), line = vf_cut_top(&inner, 20);
    /* In a narrow pane the whole name would push the position under the top letter. */
    g_autofree char *name = g_strndup(pane_names[pane->kind], pane->rect.width < 290 ? 2 : 10);
    g_autofree char *position = position_text(pane, scene);
    float name_width = vf_text_size(VF_BOLD, 0, name).x + 8;
    line.width = name_width + vf_text_size(VF_SMALL, 0, position).x + 1;
    if (pane->kind != VF_3D)
        vf_draw_rect(vf_inset(line, -5, 0), shade, 4);
    vf_put_text(vf_cut_left(&line, name_width), VF_AT_LEFT, VF_BOLD, pane_colours[pane->kind],
                name);
    vf_put_text(line, VF_AT_LEFT, VF_SMALL, VF_DIM, position);
}

static void draw_colour_bar(const vf_pane *pane, const vf_layer *layer)
{
    vf_rect inner = vf_inset(pane->rect, margin, margin), bar = vf_cut_bottom(&inner, 5);
    bar.width = 96;
    vf_draw_colormap(bar, layer->colormap);
    double span = layer->window[1] - layer->window[0];
    for (int end = 0; end < 2; end++)
        caption((vf_rect){ bar.x, bar.y - 18, bar.width, 16 }, end ? VF_AT_RIGHT : VF_AT_LEFT,
                VF_SMALL, VF_DIM, vf_shown_number(layer->window[end], span).text);
}

static const vf_layer *topmost_colour_mapped(const vf_scene *scene)
{
    for (int i = scene->count; i-- > 0;) {
        const vf_layer *layer = &scene->layers[i];
        if (!layer->hidden && vf_layer_has_window(layer) && layer->style != VF_STYLE_COLOUR)
            return layer;
    }
    return NULL;
}

static void annotate(const vf_pane *pane, const vf_scene *scene, bool is_first)
{
    bool is_flat = vf_scene_is_flat(scene);
    if (!is_flat)
        draw_title(pane, scene);
    if (pane->kind == VF_3D) {
        draw_axes(pane);
        return;
    }
    if (!is_flat)
        draw_crosshair(pane, scene);
    if (!vf_scene_is_picture(scene))
        draw_letters(pane);
    draw_scale_bar(pane);
    if (is_first && topmost_colour_mapped(scene) && pane->rect.width > 2 * least_annotated_side)
        draw_colour_bar(pane, topmost_colour_mapped(scene));
}

static void draw_picture(const vf_pane *pane, const vf_painter *painter)
{
    if (pane->kind == VF_3D) {
        const vf_rendering *fine = &painter->fine;
        if (fine->rows_done < fine->picture.height)
            vf_draw_texture(pane->rect, painter->coarse.picture.texture, 1);
        vf_draw_texture(pane->rect, fine->picture.texture,
                        (float)fine->rows_done / (float)fine->picture.height);
        return;
    }
    vf_draw_texture(pane->rect, painter->slices[pane->kind].texture, 1);
    const GArray *segments = painter->segments[pane->kind];
    for (guint i = 0; i < segments->len; i++) {
        const vf_segment *segment = &g_array_index(segments, vf_segment, i);
        vf_draw_line(segment->from, segment->to, vf_rgb(segment->colour), 1.6F);
    }
}

void vf_draw_panes(const vf_scene *scene, const vf_panes *panes, const vf_painter *painter)
{
    for (const vf_pane *pane = panes->at; pane < panes->at + panes->count; pane++) {
        vf_clip_begin(pane->rect);
        draw_picture(pane, painter);
        if (scene->annotate && fminf(pane->rect.width, pane->rect.height) >= least_annotated_side)
            annotate(pane, scene, pane == panes->at);
        vf_clip_end();
    }
}

static bool lies_in(const vf_pane *pane, vec3 point, double thickness)
{
    return pane->kind != VF_3D &&
           fabs(vec3_dot(vec3_minus(point, pane->centre), pane->away)) <= thickness / 2;
}

void vf_draw_ruler(const vf_pane *pane, vec3 from, vec3 to)
{
    double mm = vec3_length(vec3_minus(to, from));
    if (mm == 0 || !lies_in(pane, from, mm * 1e-6) || !lies_in(pane, to, mm * 1e-6))
        return;
    vf_point start = vf_pane_to_screen(pane, from), end = vf_pane_to_screen(pane, to);
    g_autofree char *text = length_text(pane, mm);
    vf_rect tag = { end.x + 10, end.y - 28, vf_text_size(VF_BOLD, 0, text).x + 14, 22 };
    tag.x = fminf(tag.x, pane->rect.x + pane->rect.width - tag.width);
    tag.y = fmaxf(tag.y, pane->rect.y);
    vf_clip_begin(pane->rect);
    vf_draw_line(start, end, shade, 3.5F);
    vf_draw_line(start, end, ruler_colour, 1.5F);
    vf_draw_disc(start, 3, ruler_colour);
    vf_draw_disc(end, 3, ruler_colour);
    vf_draw_rect(tag, shade, 5);
    vf_put_text(tag, VF_CENTRED, VF_BOLD, ruler_colour, text);
    vf_clip_end();
}

void vf_draw_seed(const vf_pane *pane, vec3 seed, double slice_mm)
{
    vf_point at = vf_pane_to_screen(pane, seed);
    if (!lies_in(pane, seed, slice_mm) || !vf_rect_holds(pane->rect, at))
        return;
    vf_draw_disc(at, 5.5F, shade);
    vf_draw_disc(at, 4, ruler_colour);
}
