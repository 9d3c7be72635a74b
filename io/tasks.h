/* Cutting work into tasks for all cores. */
#ifndef VF_IO_TASKS_H
#define VF_IO_TASKS_H

#include "core/base/parallel.h"

/* How many parts of that size it takes to cover `total`. */
static inline size_t vf_parts(size_t total, size_t part)
{
    return (total + part - 1) / part;
}

#endif
