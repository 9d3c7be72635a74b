/* What a run tells its tiles, and what it hears back from them. */
#ifndef VF_CORE_TILES_H
#define VF_CORE_TILES_H

#include "core/executor/schedule/state.h"

/* Makes `run->tiling`, or brings its limit up to date. */
vf_status vf_run_start_tiling(vf_run *run);

/* Gives the nodes the costs and warnings of the tiles so far. Returns the time of them all. */
double vf_run_collect_tiles(vf_run *run);

#endif
