#include "filters/geometry/axis_keys.h"

#include <string.h>

vf_status vf_plan_axis_list(vf_plan *plan, const char *key, const char *text, vf_axis_list *list)
{
    static const char names[] = "xyz012";
    bool seen[3] = { false }, sound = true;
    *list = (vf_axis_list){ 0 };
    for (const char *letter = text; *letter && sound; letter++) {
        if (*letter == ',')
            continue;
        const char *name = strchr(names, g_ascii_tolower(*letter));
        int axis = name ? (int)(name - names) % 3 : 0;
        sound = name && !seen[axis];
        seen[axis] = true;
        if (sound)
            list->axis[list->count++] = axis;
    }
    if (!sound || !list->count)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "%s: '%s' is not a list of different axes, such as z,x or 2,0", key, text);
    return VF_OK;
}

vf_status vf_plan_per_axis(vf_plan *plan, const char *key, const vf_numbers *numbers,
                           int64_t values[3])
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    if (numbers->count > grid->dims || (numbers->count == 2 && grid->size[2] > 1))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "%s has %d values, but the image has %d axes", key, numbers->count,
                       grid->dims);
    for (int axis = 0; axis < 3; axis++) {
        if (numbers->count == 1 ? grid->size[axis] > 1 : axis < numbers->count)
            values[axis] = (int64_t)numbers->value[MIN(axis, numbers->count - 1)];
    }
    return VF_OK;
}

vf_status vf_check_point(vf_plan *plan, const char *key, const vf_numbers *point)
{
    if (point->count == 0 || point->count == 3)
        return VF_OK;
    return vf_fail(vf_plan_error(plan), VF_EUSAGE, "%s takes three numbers, along L, P and S", key);
}
