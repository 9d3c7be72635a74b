/* The part of the neighbourhood skeleton that is promised to plugins. */
#include "core/private/builtin.h"
#include "filters/skeletons/neighbourhood.h"
#include "job_stencil.cl.h"

#include <string.h>

enum { GUESSED_STEPS_PER_READ = 4 };

vf_status vf_job_stencil(vf_job *job, const char *source, vf_image *in, vf_image *out,
                         const int64_t radius[3], const double *numbers, size_t count)
{
    const vf_shape *from = in ? vf_image_shape(in) : NULL, *to = out ? vf_image_shape(out) : NULL;
    if (!from || !to || in == out || from->components != 1 || to->components != 1 ||
        memcmp(from->grid.size, to->grid.size, sizeof to->grid.size) != 0)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "a stencil needs two images of one size, each with one component");
    vf_neighbourhood n = { in, out, .staged = VF_F32, .rows = 1,
                           .params = count ? vf_job_numbers(job, VF_F32, numbers, count) : NULL };
    const int64_t *halo = vf_plan_stated_halo(vf_job_plan(job));
    for (int axis = 0; axis < 3; axis++) {
        if (radius[axis] < 0 || radius[axis] > VF_MAX_AXIS_SIZE)
            return vf_fail(vf_job_error(job), VF_EUSAGE, "a stencil's radius must be from 0 to %d",
                           VF_MAX_AXIS_SIZE);
        /* It would be right on a small image, and silently wrong at the seams of a large one. */
        if (halo && radius[axis] > halo[axis])
            return vf_fail(vf_job_error(job), VF_EUSAGE,
                           "the stencil reaches farther along %c than the halo that `plan` states",
                           'x' + axis);
        n.radius[axis] = radius[axis];
    }
    n.steps = GUESSED_STEPS_PER_READ * fmin(vf_box_voxels(radius), VF_LARGEST_BOX);
    vf_program *program = vf_neighbourhood_program(job, &n);
    vf_program_add(program, job_stencil_cl);
    vf_program_add(program, "#line 1 \"stencil\"\n");
    vf_program_add(program, source);
    return vf_neighbourhood_run(job, program, &n);
}
