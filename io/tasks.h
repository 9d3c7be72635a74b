/* Parallel work that can fail. */
#ifndef VF_IO_TASKS_H
#define VF_IO_TASKS_H

#include <voxflow/base.h>

typedef vf_status vf_try_fn(void *user, size_t index, vf_error **err);

/* As vf_parallel_for. It reports the failure with the lowest index and skips tasks after it. */
vf_status vf_parallel_try(size_t count, vf_try_fn *task, void *user, vf_error **err);

/* How many parts of that size it takes to cover `total`. */
static inline size_t vf_parts(size_t total, size_t part)
{
    return (total + part - 1) / part;
}

#endif
