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

/* Refuses ends that the type would clip. */
static inline vf_status vf_check_output_range(vf_plan *plan, double min, double max, vf_type type)
{
    if (rint(fmin(min, max)) < vf_type_min(type) || rint(fmax(min, max)) > vf_type_max(type))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "%s cannot hold all from min=%.10g to max=%.10g; narrow these, or give a "
                       "wider type=",
                       vf_type_names[type], min, max);
    return VF_OK;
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
