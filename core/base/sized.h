/* Public structs that start with their size, and so may be shorter or longer than ours. */
#ifndef VF_CORE_SIZED_H
#define VF_CORE_SIZED_H

#include <string.h>
#include <voxflow/base.h>

/* Fields that `given` lacks become zero, as do all if it is NULL. `macro` is what sets the size. */
static inline vf_status vf_sized_copy(void *ours, size_t our_size, const void *given,
                                      const char *macro, vf_error **err)
{
    memset(ours, 0, our_size);
    if (!given)
        return VF_OK;
    size_t size = *(const size_t *)given;
    if (size <= sizeof size)
        return vf_fail(err, VF_EUSAGE, "the struct has no size; start it from %s", macro);
    memcpy(ours, given, size < our_size ? size : our_size);
    return VF_OK;
}

#endif
