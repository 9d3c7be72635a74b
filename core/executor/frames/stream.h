/*
 * Computes one frame of streams, depth first, and drops each result after its last reader.
 * All that the streams read, and that is no stream itself, must have been pulled before.
 */
#ifndef VF_CORE_STREAM_H
#define VF_CORE_STREAM_H

#include "core/executor/schedule/state.h"

#define VF_NODES(...)                                                                              \
    (&(const GPtrArray){ (void *[]){ __VA_ARGS__ },                                                \
                         sizeof((void *[]){ __VA_ARGS__ }) / sizeof(void *) })

bool vf_node_has_result(const vf_node *node, int64_t frame);

/* Runs any node, after that frame of the streams that it reads. VF_EENDED sets no error here. */
vf_status vf_run_compute(vf_run *run, vf_node *node, int64_t frame);

/* The same for a stream, unless it has the frame already. A live one gives the frame at hand. */
vf_status vf_run_compute_stream(vf_run *run, vf_node *stream, int64_t frame);

/* These nodes and all the streams behind them, in order. */
GPtrArray *vf_run_streams_behind(const vf_run *run, const GPtrArray *nodes);

/* Drops the results of the frame before. */
void vf_run_begin_frame(vf_run *run);

#endif
