#include "viewer/model/panes.h"

#include <string.h>

static const float gap = 2;
static const double filled = 0.92; /* of a pane, at a zoom of 1 */

/* The radiological convention: seen from the feet, from the front, and from the patient's left. */
static const vec3 rights[] = { { { 1, 0, 0 } }, { { 1, 0, 0 } }, { { 0, 1, 0 } } };
static const vec3 downs[] = { { { 0, 1, 0 } }, { { 0, 0, -1 } }, { { 0, 0, -1 } } };

static vec3 facing(vec3 direction, vec3 like)
{
    return vec3_scale(direction, vec3_dot(direction, like) < 0 ? -1 : 1);
}

/*
 * A volume of one slice is turned to the nearest usual view. A 2D image is shown as stored, or the
 * frames of a tracked probe would turn over as it moves.
 */
static void orient_flat(vf_pane *pane, const vf_scene *scene)
{
    const vf_grid *grid = vf_scene_grid(scene);
    vec3 across = vf_grid_axis(grid, 0), normal = vec3_cross(across, vf_grid_axis(grid, 1));
    vec3 along = vec3_unit(vec3_cross(normal, across));
    pane->right = across;
    pane->down = along;
    pane->counts_pixels =
        vf_scene_is_picture(scene) && grid->spacing[0] == 1 && grid->spacing[1] == 1;
    if (grid->dims == 2 || vf_scene_is_picture(scene))
        return;
    int usual = 2 - vec3_longest_axis(normal);
    bool swapped = fabs(vec3_dot(along, rights[usual])) > fabs(vec3_dot(across, rights[usual]));
    pane->right = facing(swapped ? along : across, rights[usual]);
    pane->down = facing(swapped ? across : along, downs[usual]);
}

/* The grid's axis that stands in for one of the world's. No two of those get the same. */
static vec3 own_axis(const vf_grid *grid, vec3 usual)
{
    static const int orders[6][3] = { { 0, 1, 2 }, { 0, 2, 1 }, { 1, 0, 2 },
                                      { 1, 2, 0 }, { 2, 0, 1 }, { 2, 1, 0 } };
    double likeness[6] = { 0 };
    int best = 0;
    for (int i = 0; i < 6; i++) {
        for (int axis = 0; axis < 3; axis++)
            likeness[i] += fabs(vf_grid_axis(grid, orders[i][axis]).at[axis]);
        best = likeness[i] > likeness[best] ? i : best;
    }
    return facing(vf_grid_axis(grid, orders[best][vec3_longest_axis(usual)]), usual);
}

static void orient(vf_pane *pane, const vf_scene *scene)
{
    if (vf_scene_is_flat(scene)) {
        orient_flat(pane, scene);
    } else if (pane->kind == VF_3D) {
        double around = scene->turn[0] * G_PI / 180, up = scene->turn[1] * G_PI / 180;
        pane->right = VEC3(cos(around), sin(around), 0);
        pane->down = VEC3(sin(around) * sin(up), -cos(around) * sin(up), -cos(up));
    } else if (scene->follows_scan && vf_scene_grid(scene)) {
        vec3 down = own_axis(vf_scene_grid(scene), downs[pane->kind]);
        pane->right = own_axis(vf_scene_grid(scene), rights[pane->kind]);
        pane->down = vec3_unit(vec3_move(down, pane->right, -vec3_dot(down, pane->right)));
    } else {
        pane->right = rights[pane->kind];
        pane->down = downs[pane->kind];
    }
    pane->away = vec3_cross(pane->right, pane->down);
}

static double extent_along(const vf_scene *scene, vec3 direction)
{
    const vf_grid *grid = vf_scene_grid(scene);
    vf_box bounds = vf_scene_bounds(scene);
    double extent = 0;
    for (int axis = 0; axis < 3; axis++)
        extent += grid ? fabs(vec3_dot(vf_grid_axis(grid, axis), direction)) * grid->spacing[axis] *
                             (double)grid->size[axis]
                       : fabs(direction.at[axis]) * (bounds.high.at[axis] - bounds.low.at[axis]);
    return fmax(extent, 1e-9);
}

static double fitting_scale(const vf_pane *pane, const vf_scene *scene)
{
    /* That of the 3D view must not change as it turns. */
    bool turns = pane->kind == VF_3D;
    double width = turns ? fmax(extent_along(scene, rights[0]), extent_along(scene, rights[2]))
                         : extent_along(scene, pane->right),
           height = extent_along(scene, turns ? downs[1] : pane->down);
    if (turns)
        height = fmax(height, 0.8 * width);
    return fmax(width / pane->rect.width, height / pane->rect.height) * (turns ? 1.1 : 1) / filled;
}

static void place(vf_pane *pane, const vf_scene *scene)
{
    vec3 middle = vf_box_middle(vf_scene_bounds(scene));
    pane->centre = vec3_move(middle, scene->pans[pane->kind], 1);
    if (pane->kind != VF_3D) {
        vec3 in_plane = vf_scene_is_flat(scene) ? middle : scene->cursor;
        pane->centre = vec3_move(pane->centre, pane->away,
                                 vec3_dot(vec3_minus(in_plane, pane->centre), pane->away));
        return;
    }
    for (int i = 0; i < scene->count; i++) {
        vf_box bounds = scene->layers[i].content->bounds;
        for (int corner = 0; corner < 8 && isfinite(bounds.low.x); corner++)
            pane->radius = fmax(
                pane->radius, vec3_length(vec3_minus(vf_box_corner(bounds, corner), pane->centre)));
    }
}

static vf_rect quarter(vf_rect area, int index)
{
    float width = floorf((area.width - gap) / 2), height = floorf((area.height - gap) / 2);
    vf_rect rect = { area.x, area.y, width, height };
    if (index & 1) {
        rect.x += width + gap;
        rect.width = area.width - width - gap;
    }
    if (index & 2) {
        rect.y += height + gap;
        rect.height = area.height - height - gap;
    }
    return rect;
}

vf_panes vf_lay_out(const vf_scene *scene, vf_rect area)
{
    int layout = vf_scene_is_flat(scene) ? VF_AXIAL : scene->layout;
    vf_panes panes = { .count = layout == VF_LAYOUT_ALL ? VF_PANES : 1 };
    if (area.width < 4 * gap || area.height < 4 * gap || scene->count == 0)
        panes.count = 0;
    double slice_scale = 0;
    for (int i = 0; i < panes.count; i++) {
        vf_pane *pane = &panes.at[i];
        pane->kind = panes.count > 1 ? i : layout;
        pane->rect = panes.count > 1 ? quarter(area, i) : area;
        orient(pane, scene);
        place(pane, scene);
        if (pane->kind != VF_3D)
            slice_scale = fmax(slice_scale, fitting_scale(pane, scene));
    }
    for (vf_pane *pane = panes.at; pane < panes.at + panes.count; pane++)
        pane->mm_per_point = pane->kind == VF_3D ? fitting_scale(pane, scene) / scene->volume_zoom
                                                 : slice_scale / scene->slice_zoom;
    return panes;
}

const vf_pane *vf_pane_at(const vf_panes *panes, vf_point point)
{
    for (int i = 0; i < panes->count; i++) {
        if (vf_rect_holds(panes->at[i].rect, point))
            return &panes->at[i];
    }
    return NULL;
}

vec3 vf_pane_to_world(const vf_pane *pane, vf_point point)
{
    double x = point.x - pane->rect.x - pane->rect.width / 2,
           y = point.y - pane->rect.y - pane->rect.height / 2;
    return vec3_move(vec3_move(pane->centre, pane->right, x * pane->mm_per_point), pane->down,
                     y * pane->mm_per_point);
}

vf_point vf_pane_to_screen(const vf_pane *pane, vec3 point)
{
    vec3 offset = vec3_scale(vec3_minus(point, pane->centre), 1 / pane->mm_per_point);
    return (vf_point){ pane->rect.x + pane->rect.width / 2 + (float)vec3_dot(offset, pane->right),
                       pane->rect.y + pane->rect.height / 2 + (float)vec3_dot(offset, pane->down) };
}

/* How far each index moves over a millimetre in that direction. */
static vec3 index_rates(const vf_grid *grid, vec3 from, vec3 direction)
{
    return vec3_minus(vf_world_to_index(grid, vec3_move(from, direction, 1)),
                      vf_world_to_index(grid, from));
}

static int axis_through(const vf_pane *pane, const vf_grid *grid)
{
    return vec3_longest_axis(VEC3(vec3_dot(vf_grid_axis(grid, 0), pane->away),
                                  vec3_dot(vf_grid_axis(grid, 1), pane->away),
                                  vec3_dot(vf_grid_axis(grid, 2), pane->away)));
}

void vf_pane_scroll(const vf_pane *pane, vf_scene *scene, int slices)
{
    const vf_grid *grid = vf_scene_grid(scene);
    vf_box bounds = vf_scene_bounds(scene);
    int through = vec3_longest_axis(pane->away);
    double low = bounds.low.at[through], high = bounds.high.at[through], step = (high - low) / 200;
    int64_t slice = 0, count = 0;
    if (grid && vf_pane_slice(pane, scene, &slice, &count)) {
        /* A click in another pane leaves the cursor between two slices. */
        vec3 index = vf_world_to_index(grid, scene->cursor);
        int axis = axis_through(pane, grid);
        slice += vf_grid_axis(grid, axis).at[through] < 0 ? -slices : slices;
        index.at[axis] = (double)CLAMP(slice, 1, count) - 1;
        scene->cursor = vf_index_to_world(grid, index);
        return;
    }
    if (grid) {
        int axis = axis_through(pane, grid);
        step = grid->spacing[axis] * fabs(vec3_dot(vf_grid_axis(grid, axis), pane->away));
    }
    scene->cursor.at[through] =
        CLAMP(scene->cursor.at[through] + slices * step, low + step / 2, high - step / 2);
}

bool vf_pane_slice(const vf_pane *pane, const vf_scene *scene, int64_t *slice, int64_t *count)
{
    const vf_grid *grid = vf_scene_grid(scene);
    int axis = axis_through(pane, grid);
    double tilt = fabs(index_rates(grid, pane->centre, pane->right).at[axis]) +
                  fabs(index_rates(grid, pane->centre, pane->down).at[axis]);
    *count = grid->size[axis];
    *slice = (int64_t)CLAMP(floor(vf_world_to_index(grid, scene->cursor).at[axis] + 1.5), 1,
                            (double)*count);
    return tilt * grid->spacing[axis] < 1e-3;
}

/* The part of an image that the pane shows, no finer than its pixels. False if there is none. */
static bool find_excerpt(const vf_pane *pane, const vf_grid *grid, float pixels_per_point,
                         vf_excerpt *excerpt)
{
    const vf_rect *rect = &pane->rect;
    vf_box seen = VF_EMPTY_BOX;
    for (int corner = 0; corner < 4; corner++) {
        vf_point point = { rect->x + (corner & 1 ? rect->width : 0),
                           rect->y + (corner & 2 ? rect->height : 0) };
        vf_box_include(&seen, vf_world_to_index(grid, vf_pane_to_world(pane, point)));
    }
    for (int axis = 0; axis < 3; axis++) {
        double first = fmax(floor(seen.low.at[axis]) - 1, 0),
               last = fmin(ceil(seen.high.at[axis]) + 1, (double)grid->size[axis] - 1);
        if (first > last)
            return false;
        double per_pixel = pane->mm_per_point / pixels_per_point / grid->spacing[axis];
        /* Powers of two from a multiple of themselves, so that panning picks the same voxels. */
        int64_t step = last - first > 4 ? (int64_t)1 << (int)CLAMP(log2(per_pixel), 0, 30) : 1;
        excerpt->step[axis] = step;
        excerpt->start[axis] = (int64_t)first / step * step;
        excerpt->size[axis] = (int64_t)last + 1 - excerpt->start[axis];
    }
    return true;
}

bool vf_layer_wants_detail(vf_layer *layer, const vf_pane *pane, const vf_display *display,
                           float pixels_per_point)
{
    if (!layer->content->is_reduced || layer->hidden || pane->kind == VF_3D)
        return false;
    const vf_shape *shape = vf_content_shape(layer->content);
    vf_excerpt excerpt;
    if (!find_excerpt(pane, &shape->grid, pixels_per_point, &excerpt))
        return false;
    vf_excerpt_fit(&excerpt, shape, display);
    int64_t most = layer->content->most_computed;
    layer->is_too_wide = most && excerpt.size[0] * excerpt.size[1] > most;
    if (layer->is_too_wide || memcmp(&excerpt, &layer->asked[pane->kind], sizeof excerpt) == 0)
        return false;
    layer->asked[pane->kind] = excerpt;
    return true;
}
