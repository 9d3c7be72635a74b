/*
 * Frames flow in passes: all nodes that can gather from a stream do so together, frame by frame.
 * What their streams read, and is no stream itself, must have been pulled before.
 */
#ifndef VF_CORE_PASS_H
#define VF_CORE_PASS_H

#include "core/executor/schedule/state.h"

/* Whether the node gathers frames in this run, and has not had its last. */
bool vf_pass_is_waiting(const vf_run *run, const vf_node *node);

/* Adds those that wait for such frames, and for no other node that gathers. */
void vf_pass_add_ready(vf_run *run, vf_frames frames, int64_t start, GPtrArray *gatherers);

/* Gatherers leave the array as they finish. */
vf_status vf_pass_send_all_frames(vf_run *run, GPtrArray *gatherers);
vf_status vf_pass_send_live_frame(vf_run *run, GPtrArray *gatherers, int64_t frame);

/* Live frames cannot be had again, so after a failure the sinks keep those that they got. */
void vf_pass_keep_recordings(vf_run *run, const GPtrArray *gatherers);

#endif
