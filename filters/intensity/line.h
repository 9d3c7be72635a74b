/* Straight-line maps of values, which window, rescale and normalize share. */
#ifndef VF_FILTERS_LINE_H
#define VF_FILTERS_LINE_H

#include "filters/skeletons/common.h"

/* A value becomes (value - origin) * slope + offset. */
typedef struct vf_line {
    double origin, slope, offset;
} vf_line;

/*
 * The line through (x, y), to be computed in the floating type `real`. What that type cannot hold
 * of x goes into the offset, so a small spread about a large value keeps its digits.
 */
static inline vf_line vf_line_through(vf_type real, double x, double y, double slope)
{
    double origin = real == VF_F32 ? (float)x : x;
    return (vf_line){ origin, slope, y + (origin - x) * slope };
}

/* A filter's `min`, `max` and `type` keys: two doubles and a vf_type. */
#define VF_OUTPUT_RANGE_PARAMS(args)                                                               \
    { VF_PARAM(REAL, args, min), .def = "0", .help = "What the lower end becomes" },               \
        { VF_PARAM(REAL, args, max), .def = "1", .help = "What the upper end becomes" },           \
    {                                                                                              \
        VF_PARAM(CHOICE, args, type), .def = "float32", .choices = vf_type_names,                  \
                                      .help = "The output's pixel type"                            \
    }

#endif
