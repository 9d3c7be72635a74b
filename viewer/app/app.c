#include "viewer/app/app.h"

#include <string.h>

static const int64_t most_computed_pixels = 1 << 25;

vf_status vf_app_open(vf_app *app, vf_document *document, void (*wake)(void), vf_error **err)
{
    *app = (vf_app){ .display = vf_display_limits(), .dragged_pane = -1, .pointer = { -1, -1 } };
    vf_scene_clear(&app->scene);
    app->answer.title = vf_document_title(document);
    if (vf_document_uses_a_device(document))
        app->display.sharing = vf_sharing_new(document->options.device);
    app->display.most_computed = most_computed_pixels;
    document->display = app->display;
    app->ui = vf_ui_new();
    return vf_worker_new(document, wake, &app->worker, err);
}

void vf_app_close(vf_app *app)
{
    g_clear_pointer(&app->worker, vf_worker_free);
    vf_answer_clear(&app->answer);
    vf_scene_clear(&app->scene);
    vf_painter_clear(&app->painter);
    g_clear_pointer(&app->ui, vf_ui_free);
    g_clear_pointer(&app->display.sharing, vf_sharing_free);
    g_free(app->open_node);
}

void vf_app_quit(vf_app *app)
{
    app->must_close = app->is_quitting || !(app->answer.has_unsaved && app->answer.can_save);
    app->is_quitting = true;
}

void vf_app_tune(vf_app *app, const vf_listed_node *node, vf_control *control, const char *value)
{
    if (g_str_equal(control->value, value))
        return;
    g_free(control->value);
    control->value = g_strdup(value);
    app->answer.has_unsaved = true;
    vf_worker_order(app->worker, VF_ORDER_TUNE,
                    control->via ? VF_WORDS(control->via, value)
                                 : VF_WORDS(control->key, value, node->name));
}

vf_control *vf_app_seeds(vf_app *app, const vf_listed_node **node)
{
    vf_control *found = NULL;
    for (guint i = 0; app->answer.nodes && i < app->answer.nodes->len; i++) {
        const vf_listed_node *listed = &g_array_index(app->answer.nodes, vf_listed_node, i);
        for (guint k = 0; k < listed->controls->len; k++) {
            vf_control *control = &g_array_index(listed->controls, vf_control, k);
            if (g_str_equal(control->key, "seeds") && !control->is_computed &&
                (!found || g_strcmp0(listed->name, app->open_node) == 0)) {
                found = control;
                *node = listed;
            }
        }
    }
    return found;
}

void vf_app_go_to_frame(vf_app *app, int64_t frame)
{
    if (app->answer.frames.count == 0)
        return;
    app->frame = frame > app->last_frame ? 0 : MAX(frame, 0);
    app->furthest_frame = MAX(app->furthest_frame, app->frame);
    vf_worker_order(app->worker, VF_ORDER_FRAME, VF_WORDS(vf_number_text((double)app->frame).text));
}

void vf_app_play(vf_app *app, bool is_playing)
{
    app->is_playing = is_playing && app->answer.frames.count > 0;
    app->frame_due = g_get_monotonic_time();
}
