#ifndef VF_FILTERS_FRAME_RANGE_H
#define VF_FILTERS_FRAME_RANGE_H

#include "filters/skeletons/common.h"

/*
 * Asks for frames `first` to `last`, where negative numbers count from the end. With
 * `last_suffices`, each frame replaces the one before, so any stream's last can be had.
 */
static inline vf_status vf_check_frame_range(vf_plan *plan, int64_t first, int64_t last,
                                             bool last_suffices)
{
    int64_t count = MAX(vf_plan_frames(plan).count, 1);
    if (count == VF_OPEN_ENDED && (first < -1 || last < -1 || (first < 0 && !last_suffices)))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "the stream's length is unknown, so frames cannot be counted from its end");
    if (count == VF_OPEN_ENDED && first < 0)
        first = 0;
    int64_t from = first < 0 ? first + count : first, to = last < 0 ? last + count : last;
    bool first_exists = from >= 0 && from < count;
    if (!first_exists || to < 0 || to >= count)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "there is no frame %.0f; the input has frames 0 to %.0f",
                       (double)(first_exists ? last : first), (double)count - 1);
    if (from > to)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "the first frame comes after the last");
    vf_plan_frame_range(plan, from, to);
    return VF_OK;
}

#endif
