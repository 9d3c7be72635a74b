#include "filters/registration/initial.h"

#include "core/base/same_place.h"
#include "filters/registration/prepare.h"
#include "filters/transforms/chain.h"
#include "filters/transforms/input.h"

#include <voxflow/call.h>
#include <voxflow/reduction.h>

static vf_status check_initial(vf_job *job, const vf_transform *initial,
                               const vf_registration_problem *problem)
{
    const vf_grid *fixed = &vf_image_shape(problem->fixed)->grid;
    const vf_grid *moving = &vf_image_shape(problem->moving)->grid;
    const vf_grid *to = vf_transform_grid(initial, VF_FIXED);
    const vf_grid *from = vf_transform_grid(initial, VF_MOVING);
    if (vf_transform_dims(initial) < problem->dims)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "`initial` is a 2D transform, which moves only axial slices; give a 3D one");
    if (to && from && !vf_grids_fill_same_box(moving, from) && vf_grids_fill_same_box(moving, to))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "`initial` is the wrong way round: the moving image lies on the grid that "
                       "it leads to. Use `invert-transform`, or drop it if the image has been "
                       "moved already");
    vf_affine affine = vf_chain_affine_part(initial), to_world = vf_grid_index_to_world(fixed);
    vf_affine to_index = vf_grid_world_to_index(moving);
    if (vf_transform_dims(initial) == 2)
        affine.m[2][3] = moving->origin[2] - fixed->origin[2];
    affine = vf_affine_then(&to_world, &affine);
    affine = vf_affine_then(&affine, &to_index);
    if (vf_transform_affine(initial) && !vf_map_meets(&affine, fixed->size, moving->size))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "`initial` leaves the images without overlap; drop it, and a start is "
                       "searched for");
    return VF_OK;
}

vf_status vf_start_from_initial(vf_job *job, int input, const vf_image *moving,
                                vf_registration_problem *problem, vf_transform **applied)
{
    VF_AUTO(vf_transform) initial = NULL;
    VF_TRY(vf_job_input_transform(job, input, moving, &initial));
    VF_TRY(check_initial(job, initial, problem));
    const vf_grid *grid = &vf_image_shape(problem->fixed)->grid;
    problem->dims = vf_transform_dims(initial);
    /* In 3D, a matrix need not take the plane of one slice to that of the other. */
    if (vf_transform_affine(initial) && (grid->size[2] > 1 || problem->dims == 2)) {
        problem->affine = *vf_transform_affine(initial);
        return VF_OK;
    }
    VF_TRY(vf_chain_check_inverses(job, initial));
    vf_image *unmoved = problem->moving;
    VF_TRY(vf_pull_prepared(job, initial, unmoved, grid, &problem->moving));
    vf_job_discard_image(job, unmoved);
    if (problem->moving_mask)
        VF_TRY(vf_pull_prepared(job, initial, problem->moving_mask, grid, &problem->moving_mask));
    problem->affine = VF_IDENTITY;
    *applied = VF_MOVE(initial);
    return VF_OK;
}

vf_status vf_include_initial(vf_job *job, const vf_transform *applied, vf_image *fixed,
                             vf_transform **transform, double *least_jacobian)
{
    VF_AUTO(vf_transform) rest = VF_MOVE(*transform);
    VF_TRY(vf_transform_then(applied, rest, transform, vf_job_error(job)));
    if (vf_transform_affine(applied)) {
        *least_jacobian *= fabs(vf_affine_determinant(vf_transform_affine(applied)));
        return VF_OK;
    }
    const vf_filter *jacobian = NULL;
    vf_call *call = NULL;
    vf_value inputs[] = { { VF_TRANSFORM, .transform = *transform },
                          { VF_IMAGE, .image = fixed },
                          { 0 } };
    VF_TRY(vf_job_find_filter(job, "jacobian", &jacobian));
    VF_TRY(vf_call_plan(job, jacobian, inputs, NULL, &call));
    VF_TRY(vf_call_run(call, inputs, NULL));
    double greatest = 0;
    return vf_value_range(job, vf_call_output(call, 0).image, least_jacobian, &greatest);
}
