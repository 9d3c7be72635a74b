/* Gives each node its device. A GPU takes so long to open that it happens beside the reading. */
#ifndef VF_CORE_PLACEMENT_H
#define VF_CORE_PLACEMENT_H

#include "core/executor/schedule/state.h"

vf_status vf_run_choose_devices(vf_run *run, vf_error **err);

/* Chooses and opens them, on another thread if the run begins by reading files. */
void vf_run_start_opening(vf_run *run);

/* Waits for that, and then plans the devices' memory. It may be called any number of times. */
vf_status vf_run_await_devices(vf_run *run);

#endif
