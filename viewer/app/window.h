/* The GLFW window that an app lives in. Use it from the main thread. */
#ifndef VF_VIEWER_WINDOW_H
#define VF_VIEWER_WINDOW_H

#include "viewer/app/app.h"

#include <GLFW/glfw3.h>

typedef struct vf_window {
    GLFWwindow *glfw;
    vf_app app;
    GArray *events;
    char *title;
} vf_window;

/* A size of 0 suits the screen. Close it even if opening fails. */
vf_status vf_window_open(vf_window *window, vf_document *document, int width, int height,
                         vf_error **err);
void vf_window_close(vf_window *window);

/* Draws a frame into the back buffer, with the events that have arrived. */
vf_status vf_window_draw(vf_window *window, vf_error **err);

/* Until the user closes it. It sleeps whenever nothing changes. */
vf_status vf_window_run(vf_window *window, vf_error **err);

#endif
