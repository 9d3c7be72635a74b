#include "filters/skeletons/stencil.h"

#include "core/private/builtin.h"
#include "stencil.cl.h"

#include <voxflow/neighbourhood.h>

vf_status vf_plan_stencil(vf_plan *plan, const char *what, const int64_t radius[3])
{
    VF_TRY(vf_plan_box_halo(plan, what, radius, VF_LARGEST_BOX));
    vf_plan_effort(plan, vf_box_voxels(radius) / 8);
    return VF_OK;
}

vf_status vf_stencil_run(vf_job *job, const vf_stencil *stencil, vf_image *in, vf_image *out)
{
    const int64_t *radius = stencil->radius;
    vf_buffer *params = stencil->params
                            ? stencil->params
                            : vf_job_numbers(job, VF_F32, stencil->numbers, stencil->count);
    const vf_neighbourhood *n =
        VF_NEIGHBOURHOOD(.in = in, .out = out, .radius = { radius[0], radius[1], radius[2] },
                         .staged = VF_F32, .rows = stencil->rows, .params = params,
                         .direct_slices = stencil->direct_slices, .steps = stencil->steps);
    vf_program *program = NULL;
    VF_TRY(vf_neighbourhood_program(job, n, &program));
    vf_program_add(program, stencil_cl);
    vf_program_add(program, stencil->source);
    return vf_neighbourhood_run(job, program, n);
}

vf_stencil vf_difference_stencil(const char *source, const vf_grid *grid, int64_t reach,
                                 const double *numbers, size_t count)
{
    vf_stencil stencil = {
        source, { reach, reach, grid->size[2] > 1 ? reach : 0 }, 1, numbers, count
    };
    stencil.direct_slices = reach == 1 ? 4 : 0;
    return stencil;
}

void vf_voxels_per_mm(const vf_grid *grid, double per_mm[3])
{
    for (int axis = 0; axis < 3; axis++)
        per_mm[axis] = grid->size[axis] > 1 ? 1 / grid->spacing[axis] : 0;
}
