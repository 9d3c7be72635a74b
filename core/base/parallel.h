#ifndef VF_CORE_PARALLEL_H
#define VF_CORE_PARALLEL_H

#include <voxflow/base.h>

typedef void vf_task_fn(void *user, size_t index);

/* The cores that this process may use. */
int vf_core_count(void);

/* How many parts of that size it takes to cover `total`. */
static inline size_t vf_parts(size_t total, size_t part)
{
    return (total + part - 1) / part;
}

/* Calls `task` for each index below `count`, in rising order of start, on all cores. Waits. */
void vf_parallel_for(size_t count, vf_task_fn *task, void *user);

typedef vf_status vf_try_fn(void *user, size_t index, vf_error **err);

/* As vf_parallel_for. It reports the failure with the lowest index and skips tasks after it. */
vf_status vf_parallel_try(size_t count, vf_try_fn *task, void *user, vf_error **err);

#endif
