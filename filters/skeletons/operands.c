#include "filters/skeletons/operands.h"

#include "core/private/builtin.h"

#include <string.h>

bool vf_have_one_size(const vf_image *a, const vf_image *b)
{
    return memcmp(vf_image_shape(a)->grid.size, vf_image_shape(b)->grid.size, sizeof(int64_t[3])) ==
           0;
}

vf_status vf_check_local_operands(vf_job *job, const char *what, const vf_image *in,
                                  const vf_image *out, const int64_t radius[3], int64_t size[3])
{
    vf_error **err = vf_job_error(job);
    if (!in || !out || in == out || !vf_have_one_size(in, out))
        return vf_fail(err, VF_EDATA, "%s needs two images of one size", what);
    const int64_t *halo = vf_plan_stated_halo(vf_job_plan(job));
    for (int axis = 0; axis < 3; axis++) {
        if (radius[axis] < 0 || radius[axis] > VF_MAX_AXIS_SIZE)
            return vf_fail(err, VF_EUSAGE, "%s's radius must be from 0 to %d", what,
                           VF_MAX_AXIS_SIZE);
        /* It would be right on a small image, and silently wrong at the seams of a large one. */
        if (halo && radius[axis] > halo[axis])
            return vf_fail(err, VF_EUSAGE,
                           "%s reaches farther along %c than the halo that `plan` states", what,
                           'x' + axis);
    }
    const vf_shape *shape = vf_image_shape(in);
    memcpy(size, shape->grid.size, sizeof shape->grid.size);
    size[0] *= shape->components;
    if (size[0] > VF_MAX_AXIS_SIZE)
        return vf_fail(err, VF_EDATA,
                       "a row may hold %d values, its components included; `split` them first",
                       VF_MAX_AXIS_SIZE);
    return VF_OK;
}
