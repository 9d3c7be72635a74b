/* Tells a real key that was left out from one set to `nan`, though both fields hold NaN. */
#ifndef VF_CORE_ABSENT_H
#define VF_CORE_ABSENT_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

static inline double vf_absent_real(void)
{
    return nan("1");
}

static inline bool vf_real_is_given(double field)
{
    union {
        double real;
        uint64_t bits;
    } given = { field }, absent = { vf_absent_real() };
    return given.bits != absent.bits;
}

#endif
