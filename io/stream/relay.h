/* A thread that makes or takes frames, and the bounded queue between it and its node. */
#ifndef VF_IO_RELAY_H
#define VF_IO_RELAY_H

#include "core/base/error.h"

#include <glib.h>
#include <voxflow/filter.h>

typedef struct vf_relay vf_relay;
typedef vf_status vf_relay_fn(vf_relay *relay, void *user, vf_error **err);

/* With `keeps_newest` there is one place, and a frame that waits in it is replaced. */
vf_status vf_relay_start(vf_relay_fn *work, void *user, bool keeps_newest, vf_relay **out,
                         vf_error **err);

/* Waits for the thread, which the caller must first free from any other wait. Accepts NULL. */
void vf_relay_free(vf_relay *relay);

/* ---- For the thread ---- */

/* Takes a reference. These two give false once the node wants no more. */
bool vf_relay_put(vf_relay *relay, vf_image *frame);
bool vf_relay_sleep_until(vf_relay *relay, gint64 monotonic_time);

/* NULL once the node has sent its last. The caller owns it. */
vf_image *vf_relay_take(vf_relay *relay);

/* They reach the user when the node next calls. */
const vf_warnings *vf_relay_warnings(const vf_relay *relay);

/* ---- For the node. If the thread has stopped, each gives its failure. ---- */

/* VF_EENDED after the last frame. The caller owns *out. */
vf_status vf_relay_receive(vf_relay *relay, vf_plan *plan, vf_image **out);

vf_status vf_relay_send(vf_relay *relay, vf_plan *plan, vf_image *frame);

/* Says that all is sent, and waits for the thread to end, but not past that time. */
vf_status vf_relay_finish(vf_relay *relay, vf_plan *plan, gint64 monotonic_time);

#endif
