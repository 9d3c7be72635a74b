/* Filters that remember frames get them in order, so a jump replays those that matter. */
#ifndef VF_CORE_HISTORY_H
#define VF_CORE_HISTORY_H

#include "core/executor/schedule/state.h"

/* Readies those of these streams that remember frames to take this one. */
vf_status vf_run_catch_up(vf_run *run, const GPtrArray *streams, int64_t frame);

#endif
