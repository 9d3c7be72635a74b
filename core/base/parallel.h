#ifndef VF_CORE_PARALLEL_H
#define VF_CORE_PARALLEL_H

#include <stddef.h>

typedef void vf_task_fn(void *user, size_t index);

/* The cores that this process may use. */
int vf_core_count(void);

/* Calls `task` for each index below `count`, in rising order of start, on all cores. Waits. */
void vf_parallel_for(size_t count, vf_task_fn *task, void *user);

#endif
