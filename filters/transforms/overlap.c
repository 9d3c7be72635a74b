#include "filters/transforms/overlap.h"

#include "filters/transforms/chain.h"

static vf_status any_inside(vf_job *job, const vf_shifts *shifts, const int64_t in_size[3],
                            bool *inside)
{
    const vf_region *box = &shifts->box;
    const vf_shape *shape = vf_image_shape(shifts->vectors);
    const void *vectors = NULL;
    VF_TRY(vf_image_read(shifts->vectors, &vectors, vf_job_error(job)));
    for (int64_t i = 0; i < vf_region_voxels(box) && !*inside; i++) {
        double at[3];
        for (int64_t axis = 0, rest = i; axis < 3; rest /= box->size[axis++])
            at[axis] = (double)(box->start[axis] + rest % box->size[axis]);
        vf_affine_apply(&shifts->map, at, at);
        *inside = true;
        for (int axis = 0; axis < 3; axis++) {
            for (int c = 0; c < shape->components; c++)
                at[axis] += shifts->per_vector.m[axis][c] *
                            vf_type_load(shape->type, vectors, (size_t)(i * shape->components + c));
            *inside &= at[axis] >= -0.5 && at[axis] <= (double)in_size[axis] - 0.5;
        }
    }
    return VF_OK;
}

vf_status vf_chain_leads_inside(vf_job *job, const vf_transform *transform, const vf_grid *grid,
                                const vf_affine *to_input, const int64_t in_size[3], bool *inside)
{
    enum { ROWS_AT_ONCE = 64 };
    const int64_t *size = grid->size;
    int64_t bands = vf_divide_up(size[1], ROWS_AT_ONCE);
    *inside = false;
    /* The middle row nearly always settles it. */
    vf_region box = { { 0, size[1] / 2, size[2] / 2 }, { size[0], 1, 1 } };
    for (int64_t next = 0; next <= bands * size[2] && !*inside; next++) {
        vf_shifts shifts;
        VF_TRY(vf_chain_shifts(job, transform, grid, &box, true, &shifts));
        shifts = vf_shifts_then(&shifts, to_input);
        VF_TRY(any_inside(job, &shifts, in_size, inside));
        vf_job_discard_image(job, shifts.vectors);
        int64_t row = next % bands * ROWS_AT_ONCE;
        box = (vf_region){ { 0, row, next / bands },
                           { size[0], MIN(ROWS_AT_ONCE, size[1] - row), 1 } };
    }
    return VF_OK;
}
