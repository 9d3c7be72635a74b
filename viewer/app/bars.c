/* The status bar and the playback bar. */
#include "core/private/palette.h"
#include "viewer/app/app.h"

enum { STATUS_HEIGHT = 30, PLAYBACK_HEIGHT = 44 };

static void add_field(vf_rect *line, const char *name, const char *value)
{
    if (line->width < 80)
        return;
    vf_cut_left(line, vf_put_text(*line, VF_AT_LEFT, VF_SMALL, VF_DIM, name) + 7);
    /* Rounded up, so that the fields do not jitter as the digits change. */
    vf_cut_left(line,
                24 * ceilf(vf_put_text(*line, VF_AT_LEFT, VF_SMALL, VF_INK, value) / 24) + 14);
}

/* Such as "label 5 liver, 12 tumour". Layers without a label here are left out. */
static void append_labels(GString *text, const vf_label_set *set, const double *values, int count)
{
    const char *before = "label ";
    for (int c = 0; c < count; c++) {
        if (values[c] == 0 && (c < count - 1 || *before == ','))
            continue;
        const vf_label *label = vf_find_label(set, values[c]);
        g_string_append_printf(text, "%s%s", before, vf_shown_number(values[c], 0).text);
        if (label && *label->name)
            g_string_append_printf(text, " %s", label->name);
        before = ", ";
    }
}

static void add_layer(vf_rect *line, const vf_layer *layer, const vf_pane *pane, vec3 point,
                      bool with_index)
{
    int64_t index[3];
    double values[4];
    bool is_exact = true;
    int count = vf_content_probe(layer->content, layer->details[pane ? pane->kind : VF_AXIAL],
                                 point, index, values, &is_exact);
    if (count && with_index) {
        g_autofree char *text =
            vf_format("%" G_GINT64_FORMAT ", %" G_GINT64_FORMAT ", %" G_GINT64_FORMAT, index[0],
                      index[1], index[2]);
        if (vf_content_shape(layer->content)->grid.dims == 2)
            *strrchr(text, ',') = '\0';
        add_field(line, "Voxel", text);
    }
    if (!count || layer->hidden)
        return;
    g_autoptr(GString) text = g_string_new(is_exact ? "" : "about ");
    if (layer->style == VF_STYLE_LABELS)
        append_labels(text, vf_content_label_set(layer->content), values, count);
    for (int c = 0; layer->style != VF_STYLE_LABELS && c < count; c++)
        g_string_append_printf(text, "%s%s", c ? ", " : "", vf_shown_number(values[c], 0).text);
    add_field(line, layer->content->name, text->str);
}

/* Under the pointer, or else under the crosshair. */
static void add_readings(const vf_app *app, vf_rect *line)
{
    const vf_pane *pane = vf_pane_at(&app->panes, app->pointer);
    pane = pane && pane->kind != VF_3D ? pane : NULL;
    vec3 point = pane ? vf_pane_to_world(pane, app->pointer) : app->scene.cursor;
    const vf_grid *grid = vf_scene_grid(&app->scene);
    int digits = grid && grid->spacing[0] < 0.1 ? 3 : 1;
    g_autofree char *position =
        vf_format("%.*f, %.*f, %.*f mm", digits, point.x, digits, point.y, digits, point.z);
    bool is_picture = vf_scene_is_picture(&app->scene);
    if (is_picture)
        memcpy(strrchr(position, ','), " mm", sizeof " mm");
    if (!app->panes.at[0].counts_pixels)
        add_field(line, is_picture ? "Position" : "LPS", position);
    for (int i = 0; i < app->scene.count; i++)
        add_layer(line, &app->scene.layers[i], pane, point, i == 0);
}

void vf_status_bar(vf_app *app, vf_rect *area)
{
    vf_rect line = vf_cut_bottom(area, STATUS_HEIGHT);
    vf_panel_begin("status", line, (vf_point){ 0, 0 }, 0x111318ffU);
    line = vf_inset(line, 16, 4);
    app->shows_keys ^= vf_button(vf_cut_right(&line, 64), "Keys  ?", NULL, false);
    vf_cut_right(&line, 14);
    if (app->scene.count)
        add_readings(app, &line);
    if (vf_worker_is_busy(app->worker) && !app->is_playing)
        vf_put_text(line, VF_AT_RIGHT, VF_SMALL, VF_ACCENT, "Working…");
    else if (app->answer.notice)
        vf_put_text(line, VF_AT_RIGHT, VF_SMALL, 0xf5c05cffU, app->answer.notice);
    vf_panel_end();
}

static void run_play_button(vf_app *app, vf_rect rect)
{
    vf_touch touch = vf_area("play", rect, NULL);
    vf_point at = vf_middle(rect);
    vf_draw_disc(at, 14, touch.is_over ? VF_RAISED : VF_WELL);
    if (app->is_playing) {
        vf_draw_rect((vf_rect){ at.x - 5, at.y - 6, 3, 12 }, VF_INK, 1);
        vf_draw_rect((vf_rect){ at.x + 2, at.y - 6, 3, 12 }, VF_INK, 1);
    } else {
        vf_draw_triangle((vf_point){ at.x - 4, at.y - 6 }, (vf_point){ at.x + 7, at.y },
                         (vf_point){ at.x - 4, at.y + 6 }, VF_INK);
    }
    if (touch.was_clicked)
        vf_app_play(app, !app->is_playing);
}

static void run_scrubber(vf_app *app, vf_rect line)
{
    const char *edited = NULL;
    double rate = 0, frame = (double)app->frame;
    vf_put_text(vf_cut_right(&line, 30), VF_AT_RIGHT, VF_SMALL, VF_DIM, "fps");
    if (vf_text_field("rate", vf_inset(vf_cut_right(&line, 44), 0, 3),
                      vf_number_text(app->frames_per_second).text, &edited) &&
        vf_parse_number(edited, &rate) && rate >= 0.01)
        app->frames_per_second = rate;
    bool has_end = app->last_frame != VF_OPEN_ENDED;
    g_autofree char *count = has_end ? vf_format("%" G_GINT64_FORMAT " / %" G_GINT64_FORMAT,
                                                 app->frame + 1, app->last_frame + 1)
                                     : vf_format("%" G_GINT64_FORMAT, app->frame + 1);
    vf_put_text(vf_cut_right(&line, 100), VF_CENTRED, VF_SMALL, VF_INK, count);
    /* Until the end of a stream is known, the track grows with the frames that were reached. */
    double end = (double)(has_end ? app->last_frame : 100 * (app->furthest_frame / 100 + 1));
    if (vf_track("frame", line, &frame, 0, end) && llround(frame) != app->frame) {
        vf_app_play(app, false);
        vf_app_go_to_frame(app, llround(frame));
    }
}

void vf_playback_bar(vf_app *app, vf_rect *area)
{
    vf_rect line = vf_cut_bottom(area, PLAYBACK_HEIGHT);
    vf_panel_begin("playback", line, (vf_point){ 0, 0 }, VF_PANEL);
    line = vf_inset(line, 14, 7);
    run_play_button(app, vf_cut_left(&line, 30));
    vf_cut_left(&line, 12);
    if (app->answer.frames.live) {
        g_autofree char *state = vf_format("%s, frame %" G_GINT64_FORMAT,
                                           app->answer.has_ended ? "Ended"
                                           : app->is_playing     ? "Live"
                                                                 : "Paused",
                                           app->answer.frame + !app->answer.has_ended);
        vf_draw_disc(vf_middle(vf_cut_left(&line, 18)), 4, app->is_playing ? VF_ALARM : VF_FAINT);
        vf_put_text(line, VF_AT_LEFT, VF_SMALL, VF_INK, state);
    } else {
        run_scrubber(app, line);
    }
    vf_panel_end();
}
