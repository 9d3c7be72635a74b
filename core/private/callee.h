/* How built-in filters call each other: by descriptor, so that no user's filter can hide one. */
#ifndef VF_CORE_PRIVATE_CALLEE_H
#define VF_CORE_PRIVATE_CALLEE_H

#include "core/job/call.h"

/* VF_BUILTIN(fill_holes) is the descriptor of `fill-holes`. A wrong name does not link. */
#define VF_BUILTIN(name)                                                                           \
    __extension__({                                                                                \
        extern const vf_filter vf_filter_##name;                                                   \
        &vf_filter_##name;                                                                         \
    })

#endif
