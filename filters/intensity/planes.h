/* Images of one to four components as grey or colour, each with or without alpha. */
#ifndef VF_FILTERS_CHANNELS_H
#define VF_FILTERS_CHANNELS_H

#include "filters/skeletons/common.h"

/* Plans a per-voxel output with the input's grid and type, but this many components. */
static inline vf_status vf_plan_components(vf_plan *plan, int components)
{
    vf_shape shape = *vf_plan_input(plan, 0);
    shape.components = components;
    vf_plan_halo(plan, (int64_t[3]){ 0 });
    return vf_plan_output(plan, 0, &shape);
}

/* The same, for an input that must be grey or colour. */
static inline vf_status vf_plan_channels(vf_plan *plan, int components)
{
    int given = vf_plan_input(plan, 0)->components;
    if (given > 4)
        return vf_fail(
            vf_plan_error(plan), VF_EDATA,
            "an image of %d components is neither grey nor colour; pick one with `split`", given);
    return vf_plan_components(plan, components);
}

#endif
