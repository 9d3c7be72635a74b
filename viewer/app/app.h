/* The viewer in a window: its state, and one frame of it. It does not know the window system. */
#ifndef VF_VIEWER_APP_H
#define VF_VIEWER_APP_H

#include "viewer/session/worker.h"
#include "viewer/ui/annotations.h"

/* What the left button does. */
typedef enum vf_tool {
    VF_TOOL_CURSOR,
    VF_TOOL_WINDOW,
    VF_TOOL_PAN,
    VF_TOOL_RULER,
    VF_TOOL_SEED
} vf_tool;

enum { VF_USUAL_FRAMES_PER_SECOND = 10 };

typedef struct vf_app {
    vf_worker *worker;
    vf_answer answer; /* the last, less its contents */
    vf_scene scene;
    vf_panes panes;
    vf_painter painter;
    vf_ui *ui;
    vf_display display;

    vf_point pointer;
    int tool;
    int dragged_pane, drag_button, drag_tool; /* the pane is -1 between drags */
    int last_pane;                            /* where keys act */
    float wheel;                              /* what is left of a slice's worth */
    vec3 ruler[2];

    char *open_node; /* shows all its keys */
    bool hides_panels, shows_keys;
    bool is_quitting, must_close; /* in between, it asks about unsaved values */

    bool is_playing;
    int64_t frame, furthest_frame; /* that were asked for */
    int64_t last_frame;            /* VF_OPEN_ENDED while it is unknown */
    gint64 frame_due;
    double frames_per_second;
} vf_app;

/* app.c. These need the GL context. The document must outlast the app. */
vf_status vf_app_open(vf_app *app, vf_document *document, void (*wake)(void), vf_error **err);
void vf_app_close(vf_app *app);

/* frame.c: takes the worker's news and the events, and draws into the window. */
vf_status vf_app_frame(vf_app *app, const GArray *events, vf_point size, float pixels_per_point,
                       vf_error **err);

/* Seconds until it wants another frame without an event. May be INFINITY. */
double vf_app_rest(vf_app *app);

/* Asked a second time, it lets unsaved values go. */
void vf_app_quit(vf_app *app);

void vf_app_tune(vf_app *app, const vf_listed_node *node, vf_control *control, const char *value);
void vf_app_go_to_frame(vf_app *app, int64_t frame);
void vf_app_play(vf_app *app, bool is_playing);

/* The `seeds` of the open node, or else of the first that has such a key. NULL if none has. */
vf_control *vf_app_seeds(vf_app *app, const vf_listed_node **node);

/* pointer.c and keys.c */
void vf_app_point(vf_app *app, const vf_event *event);
void vf_app_draw_marks(vf_app *app);
void vf_app_zoom(vf_app *app, const vf_pane *pane, vf_point about, double factor);
void vf_app_press(vf_app *app, const vf_event *event);
void vf_draw_key_list(vf_rect area);

/* The panels, bars.c and messages.c. Each takes its place off `area`. */
void vf_display_panel(vf_app *app, vf_rect *area);
void vf_pipeline_panel(vf_app *app, vf_rect *area);
void vf_status_bar(vf_app *app, vf_rect *area);
void vf_playback_bar(vf_app *app, vf_rect *area);
void vf_quit_bar(vf_app *app, vf_rect *area);
void vf_draw_messages(vf_app *app, vf_rect area);

#endif
