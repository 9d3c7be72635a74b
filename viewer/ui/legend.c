#include "viewer/ui/legend.h"

#include "core/private/palette.h"
#include "viewer/ui/widgets.h"

enum { LINE = 16, SWATCH = 10, MARGIN = 8, LEAST_PANE_SIDE = 200 };

/* Of a pane. The letters of the patient's sides lie just beyond. */
static const float most_width = 0.42F, most_height = 0.44F;

struct entry {
    const vf_layer *layer;
    const vf_label *label;
    int64_t points;
};

static void count_voxel(const vf_layer *layer, const vf_shape *shape, const void *voxels,
                        vec3 index, int64_t *points)
{
    const vf_label_set *set = vf_content_label_set(layer->content);
    int64_t voxel = 0;
    for (int axis = 3; axis-- > 0;) {
        double nearest = floor(index.at[axis] + 0.5);
        if (!(nearest >= 0 && nearest < (double)shape->grid.size[axis]))
            return;
        voxel = voxel * shape->grid.size[axis] + (int64_t)nearest;
    }
    for (int c = 0; c < shape->components; c++) {
        const vf_label *label =
            vf_find_label(set, vf_type_load(shape->type, voxels, voxel * shape->components + c));
        if (label)
            points[label - vf_label_set_at(set, 0)]++;
    }
}

static vf_status add_entries(const vf_layer *layer, const vf_pane *pane, GArray *entries,
                             vf_error **err)
{
    const vf_label_set *set = vf_content_label_set(layer->content);
    const vf_content *detail = layer->details[pane->kind];
    vf_image *drawn = (detail ? detail : layer->content)->drawn.image;
    const vf_shape *shape = vf_image_shape(drawn);
    const void *voxels = NULL;
    VF_TRY(vf_image_read(drawn, &voxels, err));
    vec3 corner = vf_pane_to_world(pane, (vf_point){ pane->rect.x + 0.5F, pane->rect.y + 0.5F });
    vec3 first = vf_world_to_index(&shape->grid, corner), steps[2];
    for (int i = 0; i < 2; i++) {
        vec3 next = vec3_move(corner, i ? pane->down : pane->right, pane->mm_per_point);
        steps[i] = vec3_minus(vf_world_to_index(&shape->grid, next), first);
    }
    g_autofree int64_t *points = g_new0(int64_t, vf_label_set_count(set) + 1);
    for (int y = 0; y < (int)pane->rect.height; y++) {
        for (int x = 0; x < (int)pane->rect.width; x++)
            count_voxel(layer, shape, voxels, vec3_move(vec3_move(first, steps[0], x), steps[1], y),
                        points);
    }
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        struct entry entry = { layer, vf_label_set_at(set, i), points[i] };
        if (entry.points > 0 && *entry.label->name)
            g_array_append_val(entries, entry);
    }
    return VF_OK;
}

static int largest_first(const void *a, const void *b)
{
    int64_t first = ((const struct entry *)a)->points, second = ((const struct entry *)b)->points;
    return (first < second) - (first > second);
}

static void draw_legend(const vf_pane *pane, const struct entry *entries, guint count)
{
    guint room = (guint)((pane->rect.height * most_height - MARGIN) / LINE);
    guint named = count <= room ? count : room - 1;
    g_autofree char *rest = named < count ? vf_format("and %u more", count - named) : NULL;
    float width = rest ? vf_text_size(VF_SMALL, 0, rest).x : 0;
    for (guint i = 0; i < named; i++)
        width = fmaxf(width, vf_text_size(VF_SMALL, 0, entries[i].label->name).x);
    vf_rect inner = vf_inset(pane->rect, MARGIN + 2, MARGIN);
    vf_rect box = vf_cut_right(&inner, fminf(width + LINE + 1, pane->rect.width * most_width));
    box.height = (float)(LINE * MIN(count, room));
    vf_draw_rect(vf_inset(box, -5, -2), 0x000000b0U, 4);
    for (guint i = 0; i < named; i++) {
        vf_rect line = vf_cut_top(&box, LINE), swatch = vf_cut_left(&line, LINE);
        swatch = (vf_rect){ swatch.x, vf_middle(swatch).y - SWATCH / 2.0F, SWATCH, SWATCH };
        vf_draw_rect(vf_inset(swatch, -1, -1), 0xffffff50U, 3); /* for colours near black */
        vf_draw_rect(swatch,
                     vf_rgb(vf_layer_colour(entries[i].layer, (double)entries[i].label->value)), 2);
        vf_put_text(line, VF_AT_LEFT, VF_SMALL, VF_INK, entries[i].label->name);
    }
    if (rest)
        vf_put_text(box, VF_AT_RIGHT, VF_SMALL, VF_DIM, rest);
}

vf_status vf_draw_legends(const vf_scene *scene, const vf_panes *panes, vf_error **err)
{
    for (const vf_pane *pane = panes->at; pane < panes->at + panes->count; pane++) {
        if (pane->kind == VF_3D || fminf(pane->rect.width, pane->rect.height) < LEAST_PANE_SIDE)
            continue;
        g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
        for (const vf_layer *layer = scene->layers; layer < scene->layers + scene->count; layer++) {
            if (!layer->hidden && layer->style == VF_STYLE_LABELS &&
                vf_content_label_set(layer->content))
                VF_TRY(add_entries(layer, pane, entries, err));
        }
        g_array_sort(entries, largest_first);
        if (entries->len > 0)
            draw_legend(pane, (const struct entry *)(void *)entries->data, entries->len);
    }
    return VF_OK;
}
