/* One frame of the window: the worker's news, the events, the panels and the panes. */
#include "viewer/app/app.h"

#include <string.h>

static const double seconds_for_3d = 0.04;
static const float least_width_with_panels = 800;

static void advance_playback(vf_app *app)
{
    gint64 now = g_get_monotonic_time();
    if (!app->is_playing || now < app->frame_due || vf_worker_is_busy(app->worker))
        return;
    gint64 period = app->answer.frames.live ? 0 : (gint64)(G_USEC_PER_SEC / app->frames_per_second);
    app->frame_due = MAX(app->frame_due + period, now);
    vf_app_go_to_frame(app, app->frame + 1);
}

static void begin_subject(vf_app *app, const vf_answer *answer)
{
    const vf_frames *frames = &answer->frames;
    app->ruler[0] = app->ruler[1];
    app->frame = app->furthest_frame = answer->frame;
    app->last_frame = VF_OPEN_ENDED;
    app->is_playing = frames->live;
    /* An MRI series with seconds between frames would crawl at its own pace. */
    app->frames_per_second = frames->seconds > 0 && frames->seconds < 0.25
                                 ? round(1 / frames->seconds)
                                 : VF_USUAL_FRAMES_PER_SECOND;
}

static void note_frames(vf_app *app, const vf_answer *answer)
{
    if (answer->frames.count != VF_OPEN_ENDED) {
        app->last_frame = MAX(answer->frames.count - 1, 0);
    } else if (answer->has_ended && answer->frames.live) {
        app->is_playing = false;
    } else if (answer->has_ended && answer->frame > 0) {
        app->last_frame = answer->frame - 1;
        vf_app_go_to_frame(app, app->is_playing ? 0 : app->last_frame);
    }
    app->is_playing &= answer->frames.count > 0 && !(answer->error && answer->frames.live);
}

static void take_answer(vf_app *app)
{
    vf_answer answer, *old = &app->answer;
    bool is_latest = false;
    if (!vf_worker_take_answer(app->worker, &answer, &is_latest))
        return;
    bool is_new = answer.subject != old->subject || app->scene.count == 0;
    if (is_new)
        vf_scene_clear(&app->scene);
    if (answer.contents) {
        vf_scene_show(&app->scene, answer.contents, answer.peeked, answer.frame != old->frame);
        if (is_new || g_strcmp0(answer.keys_text, old->keys_text) != 0)
            vf_scene_arrange(&app->scene, &answer.keys);
        g_clear_pointer(&answer.contents, g_ptr_array_unref);
    }
    if (is_new)
        begin_subject(app, &answer);
    note_frames(app, &answer);
    answer.has_unsaved |= !is_latest && old->has_unsaved;
    app->must_close |= app->is_quitting && !answer.has_unsaved;
    /* Overtaken values would pull a slider back from under the pointer. */
    if (!is_latest && !is_new && old->nodes) {
        g_clear_pointer(&answer.nodes, g_array_unref);
        answer.nodes = g_steal_pointer(&old->nodes);
    }
    if (!answer.notice && answer.frame != old->frame)
        answer.notice = g_steal_pointer(&old->notice);
    vf_answer_clear(old);
    *old = answer;
}

static void take_details(vf_app *app)
{
    for (vf_detail *detail; (detail = vf_worker_take_detail(app->worker)); vf_detail_free(detail)) {
        for (int i = 0; i < app->scene.count; i++) {
            vf_layer *layer = &app->scene.layers[i];
            if (layer->content == detail->whole) {
                vf_content_unref(layer->details[detail->pane]);
                layer->details[detail->pane] = g_steal_pointer(&detail->part);
                break;
            }
        }
    }
}

static void ask_details(vf_app *app, float pixels_per_point)
{
    for (const vf_pane *pane = app->panes.at; pane < app->panes.at + app->panes.count; pane++) {
        for (int i = 0; i < app->scene.count; i++) {
            vf_layer *layer = &app->scene.layers[i];
            if (vf_layer_wants_detail(layer, pane, &app->display, pixels_per_point))
                vf_worker_ask_detail(
                    app->worker,
                    &(vf_detail){ layer->content, NULL, layer->asked[pane->kind], pane->kind });
        }
    }
}

/* Returns the room that is left for the panes. */
static vf_rect run_panels(vf_app *app, vf_point size)
{
    vf_rect area = { 0, 0, size.x, size.y };
    vf_status_bar(app, &area);
    if (app->is_quitting && !app->must_close)
        vf_quit_bar(app, &area);
    if (!app->hides_panels && size.x >= least_width_with_panels) {
        vf_display_panel(app, &area);
        if (app->answer.nodes)
            vf_pipeline_panel(app, &area);
    }
    if (app->answer.frames.count > 0)
        vf_playback_bar(app, &area);
    return area;
}

/* Each event gets a pass of its own, so none is lost however slowly frames are painted. */
static vf_rect handle(vf_app *app, const vf_event *event, vf_point size, float pixels_per_point)
{
    vf_ui_begin(app->ui, size, pixels_per_point, event);
    bool was_typing = vf_ui_has_keyboard();
    vf_rect area = run_panels(app, size);
    app->panes = vf_lay_out(&app->scene, area);
    if (event && (event->kind == VF_KEY || event->kind == VF_CHARACTER)) {
        if (!was_typing)
            vf_app_press(app, event);
    } else if (event) {
        vf_app_point(app, event);
    }
    vf_ui_end(false, NULL);
    return area;
}

vf_status vf_app_frame(vf_app *app, const GArray *events, vf_point size, float pixels_per_point,
                       vf_error **err)
{
    take_answer(app);
    take_details(app);
    advance_playback(app);
    vf_rect area = handle(app, NULL, size, pixels_per_point);
    for (guint i = 0; i < events->len; i++) {
        handle(app, &g_array_index(events, vf_event, i), size, pixels_per_point);
        area = handle(app, NULL, size, pixels_per_point);
    }
    ask_details(app, pixels_per_point);

    VF_TRY(
        vf_paint(&app->painter, &app->scene, &app->panes, pixels_per_point, seconds_for_3d, err));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    vf_ui_begin(app->ui, size, pixels_per_point, NULL);
    vf_draw_panes(&app->scene, &app->panes, &app->painter);
    vf_app_draw_marks(app);
    vf_draw_messages(app, area);
    if (app->shows_keys)
        vf_draw_key_list(area);
    run_panels(app, size);
    return vf_ui_end(true, err);
}

double vf_app_rest(vf_app *app)
{
    if (vf_painter_is_refining(&app->painter, &app->panes))
        return 0;
    if (!app->is_playing || vf_worker_is_busy(app->worker))
        return INFINITY;
    return fmax((double)(app->frame_due - g_get_monotonic_time()) / G_USEC_PER_SEC, 0);
}
