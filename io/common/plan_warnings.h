#ifndef VF_IO_PLAN_WARNINGS_H
#define VF_IO_PLAN_WARNINGS_H

#include "core/base/error.h"

#include <voxflow/filter.h>

static inline void vf_warn_for_plan(void *plan, const char *message)
{
    vf_plan_warn(plan, "%s", message);
}

/* Passes a format's warnings on to the user of a pipeline. */
static inline vf_warnings vf_plan_warnings(vf_plan *plan)
{
    return (vf_warnings){ vf_warn_for_plan, plan };
}

/* For a writer that warns of its voxels, even if its request wants no warnings of the header. */
static inline vf_warnings vf_warnings_or_plans(const vf_warnings *given, vf_plan *plan)
{
    return given ? *given : vf_plan_warnings(plan);
}

#endif
