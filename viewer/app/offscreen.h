/* Drawing the panes without a display, through EGL. Threads take turns. */
#ifndef VF_VIEWER_OFFSCREEN_H
#define VF_VIEWER_OFFSCREEN_H

#include "viewer/gl/painter.h"

/* Starts the driver, once, and says what it can take. */
vf_status vf_offscreen_limits(vf_display *display, vf_error **err);

/* Fills an RGB picture. `uploads` gets how each layer reached the driver, and may be NULL. */
vf_status vf_offscreen_draw(vf_scene *scene, vf_image *picture, vf_upload *uploads, vf_error **err);

#endif
