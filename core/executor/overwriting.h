/*
 * Folders and series are opened by name while the run goes on. So a sink that replaces something
 * that the run reads gives its output its name only when all else is done. So does every sink, if
 * a source leaves its checksum for the end of the run, and one that stores on a server.
 */
#ifndef VF_CORE_OVERWRITING_H
#define VF_CORE_OVERWRITING_H

#include "core/executor/schedule/state.h"

/* Before and after the targets are pulled. `status` is what pulling them gave. */
void vf_run_find_overwriters(vf_run *run);
vf_status vf_run_finish_overwriters(vf_run *run, vf_status status);

#endif
