/* What the window tells or asks the user. */
#include "viewer/app/app.h"

enum { QUESTION_HEIGHT = 46, MOST_ERROR_BYTES = 2000 };

void vf_quit_bar(vf_app *app, vf_rect *area)
{
    vf_rect line = vf_cut_top(area, QUESTION_HEIGHT);
    vf_panel_begin("quit", line, (vf_point){ 0, 0 }, 0x4a3a14ffU);
    line = vf_inset(line, 12, 8);
    if (vf_button(vf_inset(vf_cut_right(&line, 84), 4, 0), "Cancel", "Esc", false))
        app->is_quitting = false;
    if (vf_button(vf_inset(vf_cut_right(&line, 84), 4, 0), "Discard", "Ctrl Q", false))
        app->must_close = true;
    if (vf_button(vf_inset(vf_cut_right(&line, 84), 4, 0), "Save", "Ctrl S", true))
        vf_worker_order(app->worker, VF_ORDER_SAVE, NULL);
    vf_put_text(vf_inset(line, 4, 0), VF_AT_LEFT, VF_BOLD, VF_INK,
                "Save the tuned values before quitting?");
    vf_panel_end();
}

/* The caret under a quoted line would point at the wrong letter in this font. */
static char *without_caret(const char *error)
{
    char *text = g_utf8_make_valid(error, (gssize)MIN(strlen(error), MOST_ERROR_BYTES));
    if (g_str_has_suffix(text, " ^") && strchr(text, '\n'))
        *strrchr(text, '\n') = '\0';
    return text;
}

static void draw_zoom_hint(const vf_scene *scene, vf_rect area)
{
    for (const vf_layer *layer = scene->layers; layer < scene->layers + scene->count; layer++) {
        if (layer->hidden || !layer->is_too_wide)
            continue;
        g_autofree char *text = vf_format("Zoom in to compute %s", layer->content->name);
        float width = vf_text_size(VF_BODY, 0, text).x + 28;
        vf_rect card = vf_inset(vf_cut_top(&area, 42), (area.width - width) / 2, 6);
        vf_draw_rect(card, VF_RAISED, 7);
        vf_put_text(card, VF_CENTRED, VF_BODY, VF_INK, text);
    }
}

void vf_draw_messages(vf_app *app, vf_rect area)
{
    if (app->panes.count == 0) {
        vf_draw_rect(area, 0x000000ffU, 0);
        if (!app->answer.error)
            vf_put_text(area, VF_CENTRED, VF_BODY, VF_DIM, "Loading…");
    }
    draw_zoom_hint(&app->scene, area);
    if (!app->answer.error)
        return;
    g_autofree char *text = without_caret(app->answer.error);
    area = vf_inset(area, 12, 12);
    float wrap_width = fmaxf(area.width - 36, 1);
    vf_rect card = vf_cut_top(&area, vf_text_size(VF_BODY, wrap_width, text).y + 24);
    vf_draw_rect(vf_inset(card, -1, -1), VF_ALARM, 8);
    vf_draw_rect(card, 0x3a1516ffU, 7);
    vf_draw_text((vf_point){ card.x + 18, card.y + 12 }, VF_BODY, VF_INK, wrap_width, text);
}
