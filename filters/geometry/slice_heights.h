#ifndef VF_FILTERS_SLICE_HEIGHTS_H
#define VF_FILTERS_SLICE_HEIGHTS_H

#include "core/base/axial.h"
#include "filters/skeletons/common.h"

/* A 2D transform knows nothing of heights, so it leads from one axial slice to any other. */
static inline vf_status vf_height_between_slices(vf_plan *plan, const vf_grid *in,
                                                 const vf_grid *out, double *height)
{
    *height = in->size[2] == 1 && out->size[2] == 1 ? in->origin[2] - out->origin[2] : 0;
    if (vf_is_axial(out) && (in->size[2] > 1 || vf_is_axial(in)))
        return VF_OK;
    return vf_fail(vf_plan_error(plan), VF_EDATA,
                   "a 2D transform or field moves along L and P, and so out of a slice that is not "
                   "axial; use a 3D one, or lay the slice flat with direction= of `read`");
}

#endif
