#include "filters/features/derivatives.h"

#include "filters/skeletons/shear.h"
#include "gradient.cl.h"

void vf_plan_derivative_halo(vf_plan *plan, const vf_blur *blur)
{
    vf_plan_halo(plan,
                 (int64_t[]){ blur->radius[0] + 1, blur->radius[1] + 1, blur->radius[2] + 1 });
}

vf_status vf_plan_derivatives(vf_plan *plan, const vf_lengths *sigma)
{
    vf_blur *blur = vf_plan_new_state(plan, sizeof *blur);
    VF_TRY(vf_plan_blur(plan, sigma, blur));
    vf_plan_derivative_halo(plan, blur);
    vf_plan_scratch(plan, 2 * sizeof(float));
    return VF_OK;
}

vf_status vf_run_derivatives(vf_job *job, const vf_blur *blur, const vf_stencil *stencil,
                             vf_image *out)
{
    vf_image *blurred = NULL;
    VF_TRY(vf_blurred_input(job, blur, &blurred));
    VF_TRY(vf_stencil_run(job, stencil, blurred, out));
    if (blurred != vf_job_input(job, 0))
        vf_job_discard_image(job, blurred);
    return VF_OK;
}

vf_status vf_run_slopes(vf_job *job, const vf_affine *to_world)
{
    /* A gradient turns by the inverse's transpose, which matters if the grid is sheared. */
    const vf_grid *grid = &vf_image_shape(vf_job_input(job, 0))->grid;
    vf_affine to_index = vf_affine_invert(to_world);
    double numbers[9];
    for (int world = 0; world < 3; world++) {
        for (int axis = 0; axis < 3; axis++)
            numbers[3 * world + axis] = to_index.m[axis][world] / 2;
    }
    vf_stencil stencil =
        vf_difference_stencil(gradient_cl, grid, 1, numbers, G_N_ELEMENTS(numbers));
    stencil.direct_slices = 8; /* so little arithmetic that a GPU needs more loads in flight */
    return vf_run_derivatives(job, vf_plan_state(vf_job_plan(job)), &stencil,
                              vf_job_output(job, 0));
}

vf_status vf_run_gradient(vf_job *job, const void *args G_GNUC_UNUSED)
{
    /* The slope of a slice lies in its plane, however its third axis leans. */
    vf_grid grid = vf_grid_with_upright_flat_axes(&vf_plan_input(vf_job_plan(job), 0)->grid);
    vf_affine to_world = vf_grid_index_to_world(&grid);
    return vf_run_slopes(job, &to_world);
}
