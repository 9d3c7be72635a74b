#include "filters/transforms/chain.h"

#include "filters/transforms/step.h"

#define FOR_EACH_STEP(step, transform)                                                             \
    for (const vf_transform_step *step = vf_transform_step_at(transform, 0),                       \
                                 *end_ = step + vf_transform_step_count(transform);                \
         step < end_; step++)

static vf_affine affine_of(const vf_transform_step *step)
{
    return step->inverted ? vf_affine_invert(&step->affine) : step->affine;
}

vf_affine vf_chain_affine_part(const vf_transform *transform)
{
    vf_affine all = VF_IDENTITY;
    FOR_EACH_STEP(step, transform)
    {
        vf_affine next = affine_of(step);
        all = vf_affine_then(&all, &next);
    }
    return all;
}

double vf_chain_bytes(const vf_transform *transform, const vf_grid *grid)
{
    double vectors = 0, shifts = 0;
    FOR_EACH_STEP(step, transform)
    {
        vectors += step->vectors ? (double)vf_shape_bytes(vf_image_shape(step->vectors)) : 0;
        bool is_its_own_shifts = step == vf_transform_step_at(transform, 0) && !step->inverted &&
                                 step->kind == VF_STEP_FIELD &&
                                 vf_grid_matches(grid, &vf_image_shape(step->vectors)->grid);
        shifts += step->kind != VF_STEP_AFFINE && !is_its_own_shifts;
    }
    /* A step reads the shifts of the one before, and writes its own. */
    return vectors + fmin(shifts, 2) * (double)vf_grid_voxels(grid) * vf_transform_dims(transform) *
                         sizeof(float);
}

vf_status vf_chain_shifts(vf_job *job, const vf_transform *transform, const vf_grid *grid,
                          const vf_region *box, bool by_region, vf_shifts *out)
{
    vf_shifts shifts = { *box, vf_grid_index_to_world(grid) };
    FOR_EACH_STEP(step, transform)
    {
        vf_affine affine = affine_of(step);
        if (step->inverted)
            shifts = vf_shifts_then(&shifts, &affine);
        if (step->kind != VF_STEP_AFFINE)
            VF_TRY(vf_step_advance(job, step, vf_transform_dims(transform), by_region, &shifts));
        if (!step->inverted)
            shifts = vf_shifts_then(&shifts, &affine);
    }
    *out = shifts;
    return VF_OK;
}

/* Solves for a box of the step's own grid, in halves if it is large or memory is short. */
static vf_status check_inverse(vf_job *job, const vf_transform_step *step, int dims,
                               const vf_grid *grid, vf_region box)
{
    enum { FEWEST_VOXELS = 1 << 9, MOST_VOXELS = 1 << 21 };
    vf_error **err = vf_job_error(job);
    if (vf_region_voxels(&box) <= MOST_VOXELS) {
        vf_shifts shifts = { box, vf_grid_index_to_world(grid) };
        vf_status status = vf_step_advance(job, step, dims, true, &shifts);
        vf_job_discard_image(job, shifts.vectors);
        if (status != VF_ENOMEM || vf_region_voxels(&box) < FEWEST_VOXELS)
            return status;
        if (err)
            g_clear_pointer(err, vf_error_free);
    }
    int longest = 2;
    for (int axis = 1; axis >= 0; axis--)
        longest = box.size[axis] > box.size[longest] ? axis : longest;
    vf_region rest = box;
    box.size[longest] /= 2;
    rest.start[longest] += box.size[longest];
    rest.size[longest] -= box.size[longest];
    VF_TRY(check_inverse(job, step, dims, grid, box));
    return check_inverse(job, step, dims, grid, rest);
}

vf_status vf_chain_check_inverses(vf_job *job, const vf_transform *transform)
{
    int dims = vf_transform_dims(transform);
    FOR_EACH_STEP(step, transform)
    {
        if (!step->inverted)
            continue;
        vf_shape shape = { vf_step_grid(step, dims) };
        VF_TRY(check_inverse(job, step, dims, &shape.grid, vf_region_whole(&shape)));
    }
    return VF_OK;
}
