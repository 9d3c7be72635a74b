/* What the keys do, and the list of them. */
#include "viewer/app/app.h"
#include "viewer/model/colours.h"

#include <GLFW/glfw3.h>

static const char *const key_list[][2] = {
    { "Left drag", "Crosshair, or the tool; turn in 3D" },
    { "Right drag", "Window and level" },
    { "Middle or Shift drag", "Pan" },
    { "Wheel,  ↑ ↓", "Next slice; with Shift, ten" },
    { "Ctrl wheel,  + -", "Zoom" },
    { "Double click,  F", "Fill the window, and back" },
    { "R", "Reset pan and zoom" },
    { "0", "Automatic window" },
    { "1 2 3 4 5", "Soft tissue, lung, bone, brain, vessels" },
    { "C", "Next colour map" },
    { "V", "Next 3D preset" },
    { "L", "Hide or show the overlays" },
    { "O", "Outlines of labels" },
    { "[  ]", "Opacity of the overlays" },
    { "I", "Smooth or blocky voxels" },
    { "A", "Cut along the scan's own axes" },
    { "X", "Crosshair and captions" },
    { "M", "Ruler" },
    { "S", "Place a seed; with Shift, add one" },
    { "Space,  ← →", "Play or pause; step a frame" },
    { "Tab", "Hide or show the panels" },
    { "Ctrl S", "Save the tuned values" },
    { "Ctrl Q", "Quit" },
    { "?  H  F1", "This list" },
};

void vf_draw_key_list(vf_rect area)
{
    const size_t lines = G_N_ELEMENTS(key_list);
    const float row = 23, height = row * (float)lines + 76, width = 460;
    vf_rect card = vf_inset(area, (area.width - width) / 2, fmaxf((area.height - height) / 2, 0));
    vf_draw_rect(area, 0x00000090U, 0);
    vf_draw_rect(vf_inset(card, -1, -1), VF_RAISED, 11);
    vf_draw_rect(card, VF_PANEL, 10);
    card = vf_inset(card, 26, 18);
    vf_put_text(vf_cut_top(&card, 36), VF_AT_LEFT, VF_BOLD, VF_INK, "Mouse and keys");
    for (size_t i = 0; i < lines; i++) {
        vf_rect line = vf_cut_top(&card, row);
        vf_put_text(vf_cut_left(&line, 156), VF_AT_LEFT, VF_BODY, VF_ACCENT, key_list[i][0]);
        vf_put_text(line, VF_AT_LEFT, VF_BODY, VF_INK, key_list[i][1]);
    }
}

static const vf_pane *pane_for_keys(const vf_app *app)
{
    return app->panes.count ? &app->panes.at[app->panes.count > 1 ? app->last_pane : 0] : NULL;
}

static void change_overlays(vf_scene *scene, int character)
{
    bool any_shown = false;
    for (int i = 1; i < scene->count; i++)
        any_shown |= !scene->layers[i].hidden;
    for (int i = 0; i < scene->count; i++) {
        vf_layer *layer = &scene->layers[i];
        if (character == 'o')
            layer->outline = !layer->outline;
        else if (character == 'l')
            layer->hidden = i > 0 ? any_shown : layer->hidden;
        else if (i > 0 || layer->style == VF_STYLE_LABELS)
            layer->opacity = CLAMP(layer->opacity + (character == ']' ? 0.1 : -0.1), 0, 1);
    }
}

static void change_look(vf_layer *layer, int character)
{
    if (character == '0') {
        vf_layer_reset_window(layer);
    } else if (character == 'c') {
        layer->colormap = (layer->colormap + 1) % VF_COLORMAPS;
    } else if (character > '0' && character <= '0' + VF_CT_WINDOWS) {
        vf_layer_set_ct_window(layer, character - '1');
    }
}

static void switch_tool(vf_app *app, vf_tool tool)
{
    app->tool = app->tool == (int)tool ? VF_TOOL_CURSOR : (int)tool;
}

/* By character, so that it is the same on every keyboard layout. */
static void type(vf_app *app, const vf_pane *pane, int character)
{
    vf_scene *scene = &app->scene;
    const vf_listed_node *node = NULL;
    switch (character) {
    case '+':
    case '=':
    case '-':
        vf_app_zoom(app, pane,
                    pane->kind == VF_3D || vf_scene_is_flat(scene)
                        ? vf_middle(pane->rect)
                        : vf_pane_to_screen(pane, scene->cursor),
                    character == '-' ? 1 / G_SQRT2 : G_SQRT2);
        break;
    case 'f':
        scene->layout = scene->layout == VF_LAYOUT_ALL ? pane->kind : VF_LAYOUT_ALL;
        break;
    case 'r':
        vf_scene_reset_cameras(scene);
        break;
    case 'v':
        scene->volume = (vf_scene_volume_preset(scene) + 1) % VF_VOLUMES;
        break;
    case 'i':
        scene->blocky = !scene->blocky;
        break;
    case 'a':
        scene->follows_scan = !scene->follows_scan;
        break;
    case 'x':
        scene->annotate = !scene->annotate;
        break;
    case 'm':
        switch_tool(app, VF_TOOL_RULER);
        break;
    case 's':
        if (vf_app_seeds(app, &node))
            switch_tool(app, VF_TOOL_SEED);
        break;
    case ' ':
        vf_app_play(app, !app->is_playing);
        break;
    case 'l':
    case 'o':
    case '[':
    case ']':
        change_overlays(scene, character);
        break;
    default:
        if (vf_scene_windowed_layer(scene))
            change_look(vf_scene_windowed_layer(scene), character);
    }
}

static void press_key(vf_app *app, const vf_pane *pane, int key, int modifiers)
{
    int stride =
        modifiers & VF_SHIFT || key == GLFW_KEY_PAGE_UP || key == GLFW_KEY_PAGE_DOWN ? 10 : 1;
    bool is_up = key == GLFW_KEY_UP || key == GLFW_KEY_PAGE_UP,
         is_down = key == GLFW_KEY_DOWN || key == GLFW_KEY_PAGE_DOWN;
    if ((is_up || is_down) && pane && pane->kind != VF_3D && !vf_scene_is_flat(&app->scene)) {
        vf_pane_scroll(pane, &app->scene, is_up ? stride : -stride);
    } else if (key == GLFW_KEY_RIGHT || key == GLFW_KEY_LEFT) {
        vf_app_play(app, false);
        vf_app_go_to_frame(
            app, MIN(app->frame + (key == GLFW_KEY_RIGHT ? stride : -stride), app->last_frame));
    } else if (key == GLFW_KEY_TAB) {
        app->hides_panels = !app->hides_panels;
    } else if (key == GLFW_KEY_F1) {
        app->shows_keys = !app->shows_keys;
    } else if (key == GLFW_KEY_ESCAPE) {
        app->shows_keys = app->is_quitting = false;
        app->tool = VF_TOOL_CURSOR;
        app->ruler[0] = app->ruler[1];
    } else if (modifiers & VF_CONTROL && key == GLFW_KEY_S && app->answer.can_save) {
        vf_worker_order(app->worker, VF_ORDER_SAVE, NULL);
    } else if (modifiers & VF_CONTROL && key == GLFW_KEY_Q) {
        vf_app_quit(app);
    }
}

void vf_app_press(vf_app *app, const vf_event *event)
{
    const vf_pane *pane = pane_for_keys(app);
    int character = (int)g_unichar_tolower(event->code);
    if (event->kind == VF_KEY && event->is_down)
        press_key(app, pane, event->code, event->modifiers);
    else if (event->kind == VF_CHARACTER && (character == '?' || character == 'h'))
        app->shows_keys = !app->shows_keys;
    else if (event->kind == VF_CHARACTER && pane)
        type(app, pane, character);
}
