/*
 * A filter that makes frames may make none. Then no filter after it runs. Their plans still tell
 * what the frames would have been like, which is all that some of those who gather them need.
 */
#ifndef VF_CORE_EMPTY_H
#define VF_CORE_EMPTY_H

#include "core/executor/schedule/state.h"

/* Whether the node's stream has turned out to have no frames at all. */
bool vf_run_is_empty(const vf_run *run, vf_node *node);

/* Ends a node that gathers from such a stream. */
vf_status vf_run_without_frames(vf_run *run, vf_node *gatherer);

#endif
