/* The panel on the left: views, tools, layers and their looks. */
#include "viewer/app/app.h"
#include "viewer/model/colours.h"

enum { WIDTH = 280, MOST_TABLE_ROWS = 24 };

static void draw_brand(const vf_app *app)
{
    vf_rect row = vf_next_row(34), mark = vf_cut_left(&row, 26);
    vf_point at = vf_middle(mark);
    const vf_colour colours[] = { VF_ACCENT, 0x5fd6a4ffU, 0xf5c05cffU, VF_FAINT };
    for (int i = 0; i < 4; i++)
        vf_draw_rect((vf_rect){ mark.x + (i & 1 ? 9.0F : 0), at.y - (i & 2 ? 0 : 9.0F), 8, 8 },
                     colours[i], 2);
    vf_cut_left(&row, vf_put_text(row, VF_AT_LEFT, VF_BOLD, VF_INK, "voxflow") + 10);
    vf_put_text(row, VF_AT_RIGHT, VF_SMALL, VF_DIM, app->answer.title);
}

static void choose_view_and_tool(vf_app *app)
{
    vf_next_row(6);
    if (!vf_scene_is_flat(&app->scene))
        vf_tabs("layout", vf_inset(vf_next_row(34), 0, 3),
                VF_WORDS("Axial", "Coronal", "Sagittal", "3D", "All"), &app->scene.layout);
    const vf_listed_node *node = NULL;
    vf_tabs("tool", vf_inset(vf_next_row(34), 0, 3),
            VF_WORDS("Cursor", "Window", "Pan", "Ruler", vf_app_seeds(app, &node) ? "Seed" : NULL),
            &app->tool);
}

static char *describe(const vf_content *content)
{
    const vf_shape *shape = vf_content_shape(content);
    if (content->value.kind == VF_MESH)
        return vf_format("%" G_GINT64_FORMAT " triangles",
                         vf_mesh_triangle_count(content->value.mesh));
    if (!shape)
        return g_strdup(vf_kind_name(content->value.kind));
    GString *text = g_string_new("");
    for (int axis = 0; axis < shape->grid.dims; axis++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, axis ? "×" : "",
                               shape->grid.size[axis]);
    return g_string_free(text, FALSE);
}

static void draw_swatch(vf_rect rect, const vf_layer *layer)
{
    rect = vf_inset(rect, (rect.width - 12) / 2, (rect.height - 12) / 2);
    if (layer->style == VF_STYLE_LABELS || layer->style == VF_STYLE_MESH)
        vf_draw_rect(rect, vf_rgb(vf_layer_colour(layer, 1)), 3);
    else if (layer->style != VF_STYLE_TABLE)
        vf_draw_colormap(rect, layer->colormap);
}

static void list_layer(vf_scene *scene, int index)
{
    vf_layer *layer = &scene->layers[index];
    vf_rect row = vf_inset(vf_next_row(VF_ROW + 2), 0, 1), whole = row;
    vf_id_begin(layer->content->name);
    if (index == scene->selected)
        vf_draw_rect(whole, VF_WELL, 6);
    layer->hidden ^= vf_eye(vf_cut_left(&row, 32), !layer->hidden);
    if (vf_area("row", row, NULL).was_clicked)
        scene->selected = index;
    draw_swatch(vf_cut_left(&row, 16), layer);
    row = vf_inset(row, 8, 0);
    g_autofree char *description = describe(layer->content);
    vf_cut_right(&row, vf_put_text(row, VF_AT_RIGHT, VF_SMALL, VF_DIM, description) + 6);
    vf_put_text(row, VF_AT_LEFT, VF_BODY, layer->hidden ? VF_DIM : VF_INK, layer->content->name);
    vf_id_end();
}

static void choose_preset(vf_layer *layer)
{
    const char *names[VF_CT_WINDOWS + 2] = { "automatic" };
    int chosen = layer->window_is_set ? -1 : 0;
    for (int i = 0; i < VF_CT_WINDOWS; i++) {
        const vf_ct_window *preset = &vf_ct_windows[i];
        names[i + 1] = preset->name;
        if (layer->window[0] == preset->level - preset->width / 2 &&
            layer->window[1] == preset->level + preset->width / 2)
            chosen = i + 1;
    }
    if (!vf_choice("preset", vf_form_row("Window", NULL, 0), names, &chosen))
        return;
    if (chosen)
        vf_layer_set_ct_window(layer, chosen - 1);
    else
        vf_layer_reset_window(layer);
}

static void change_window(vf_layer *layer)
{
    const vf_summary *summary = &layer->content->summary;
    double low = summary->window[0], high = fmax(summary->greatest, summary->window[1]);
    double width = layer->window[1] - layer->window[0], level = layer->window[0] + width / 2;
    vf_parse_number(vf_shown_number(level, width).text, &level);
    vf_parse_number(vf_shown_number(width, width).text, &width);
    bool changed = vf_slider("level", vf_form_row("Level", NULL, 0), &level, low, high);
    changed |= vf_slider("width", vf_form_row("Width", NULL, 0), &width, 0, high - low);
    width = fmax(width, (high - low) * 1e-5);
    if (changed)
        vf_layer_set_window(layer, level - width / 2, level + width / 2);
}

static const char *cell_text(const vf_table *table, size_t row, size_t column,
                             vf_short_text *number)
{
    *number = vf_shown_number(vf_table_number(table, row, column), 0);
    const char *text = vf_table_text(table, row, column);
    return text ? text : number->text;
}

/* The panel is narrow, so each row of the table becomes a list. */
static void show_table(const vf_table *table)
{
    size_t rows = vf_table_row_count(table);
    for (size_t row = 0; row < MIN(rows, MOST_TABLE_ROWS); row++) {
        for (size_t column = 0; column < vf_table_column_count(table); column++) {
            vf_rect line = vf_next_row(20);
            vf_short_text number;
            vf_put_text(line, VF_AT_LEFT, VF_SMALL, VF_DIM, vf_table_column_name(table, column));
            vf_put_text(line, VF_AT_RIGHT, VF_SMALL, VF_INK,
                        cell_text(table, row, column, &number));
        }
        vf_next_row(10);
    }
    g_autofree char *count = vf_format("%zu of %zu rows", MIN(rows, MOST_TABLE_ROWS), rows);
    if (rows != 1)
        vf_put_text(vf_next_row(20), VF_AT_LEFT, VF_SMALL, VF_DIM, count);
}

static bool uses_palette(const vf_layer *layer)
{
    const vf_label_set *set = vf_content_label_set(layer->content);
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        if (!vf_label_set_at(set, i)->has_colour)
            return true;
    }
    return vf_label_set_count(set) == 0;
}

static void change_look(vf_layer *layer)
{
    int style = layer->style;
    vf_value value = layer->content->value;
    const char *heading = value.kind & VF_DRAWN_KINDS ? "Look"
                          : value.kind == VF_TABLE    ? "Table"
                                                      : "Value";
    vf_put_text(vf_heading(heading), VF_AT_RIGHT, VF_SMALL, VF_DIM, layer->content->name);
    if (value.kind == VF_TABLE) {
        show_table(value.table);
        return;
    }
    if (!(value.kind & VF_DRAWN_KINDS)) {
        g_autofree char *description = vf_value_describe(value);
        vf_put_text(vf_next_row(20), VF_AT_LEFT, VF_SMALL, VF_DIM, description);
        return;
    }
    bool has_choice = style <= VF_STYLE_LABELS && !vf_image_has_layers(layer->content->value.image);
    if (has_choice && vf_tabs("style", vf_inset(vf_next_row(34), 0, 3),
                              VF_WORDS("Image", "Heat map", "Labels"), &style))
        vf_layer_set_style(layer, style);
    if (vf_layer_has_window(layer)) {
        choose_preset(layer);
        change_window(layer);
        if (layer->style != VF_STYLE_COLOUR)
            vf_choice("colours", vf_form_row("Colours", NULL, 0), VF_WORDS(VF_COLORMAP_NAMES),
                      &layer->colormap);
    } else if (uses_palette(layer)) {
        vf_choose_colour(vf_form_row("Colour", NULL, 0), &layer->first_colour);
    }
    if (layer->style != VF_STYLE_MESH &&
        vf_slider("opacity", vf_form_row("Opacity", NULL, 0), &layer->opacity, 0, 1))
        layer->opacity = CLAMP(layer->opacity, 0, 1);
    if (layer->style == VF_STYLE_LABELS)
        vf_switch("outline", vf_form_row("Outline", NULL, 0), &layer->outline);
}

static void change_views(vf_scene *scene)
{
    vf_heading("Views");
    int preset = vf_scene_volume_preset(scene);
    if (!vf_scene_is_flat(scene) && vf_scene_volume_layer(scene) &&
        vf_choice("volume", vf_form_row("3D preset", NULL, 0), VF_WORDS(VF_VOLUME_NAMES), &preset))
        scene->volume = preset;
    if (!vf_scene_is_flat(scene) && vf_scene_grid(scene))
        vf_switch("axes", vf_form_row("Scan's axes", "Cut an oblique scan along its own slices", 0),
                  &scene->follows_scan);
    bool is_smooth = !scene->blocky;
    vf_switch("smooth", vf_form_row("Interpolate", NULL, 0), &is_smooth);
    scene->blocky = !is_smooth;
    vf_switch("annotate", vf_form_row("Annotate", NULL, 0), &scene->annotate);
}

void vf_display_panel(vf_app *app, vf_rect *area)
{
    vf_scene *scene = &app->scene;
    vf_panel_begin("display", vf_cut_left(area, WIDTH), (vf_point){ 16, 10 }, VF_PANEL);
    vf_cut_left(area, 1);
    draw_brand(app);
    if (scene->count) {
        choose_view_and_tool(app);
        vf_heading("Layers");
        for (int i = scene->count; i-- > 0;)
            list_layer(scene, i);
        change_look(&scene->layers[scene->selected]);
        change_views(scene);
    }
    vf_panel_end();
}
