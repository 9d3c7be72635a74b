/*
 * PoCL compiles and loads every kernel through a cache of its own. It shows no device if it cannot
 * make that folder, and ends the process if the disk is full.
 */
#ifndef VF_CORE_POCL_CACHE_H
#define VF_CORE_POCL_CACHE_H

#include <voxflow/base.h>

#define VF_POCL_PLATFORM "Portable Computing Language"

/* Around the first call to OpenCL. In between, the environment names a folder that PoCL can use. */
void vf_pocl_cache_offer(void);
void vf_pocl_cache_end_offer(bool is_taken);

/* Before PoCL compiles. It fails if the disk has filled since the start. */
vf_status vf_pocl_cache_require_room(vf_error **err);

/* A quick look, which misses a quota. */
bool vf_pocl_cache_is_nearly_full(void);

#endif
