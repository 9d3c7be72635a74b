#include "filters/transforms/map.h"

#include "filters/skeletons/gather.h"
#include "filters/transforms/input.h"

struct state {
    vf_grid grid;
    vf_transform *shared; /* by tiles, since a field may have to be converted */
};

static void free_state(void *state)
{
    vf_transform_unref(((struct state *)state)->shared);
    g_free(state);
}

static vf_status inspect(vf_job *job, const void *args G_GNUC_UNUSED)
{
    struct state *s = vf_plan_state(vf_job_plan(job));
    return vf_job_is_tiled(job) ? vf_job_input_transform(job, 0, NULL, &s->shared) : VF_OK;
}

const vf_grid *vf_map_grid(vf_job *job)
{
    return &((const struct state *)vf_plan_state(vf_job_plan(job)))->grid;
}

vf_status vf_map_transform(vf_job *job, vf_transform **out)
{
    const struct state *s = vf_plan_state(vf_job_plan(job));
    if (!s->shared)
        return vf_job_input_transform(job, 0, NULL, out);
    *out = vf_transform_ref(s->shared);
    return VF_OK;
}

vf_status vf_plan_map(vf_plan *plan, bool has_vectors)
{
    VF_AUTO(vf_transform) t = NULL;
    VF_TRY(vf_plan_input_transform(plan, 0, &t));
    if (!t)
        return VF_OK;
    const vf_shape *field = vf_plan_input(plan, 0), *like = vf_plan_input(plan, 1);
    const vf_grid *grid = like ? &like->grid : vf_transform_grid(t, VF_FIXED);
    if (!grid)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the transform does not know its fixed grid: give the fixed image too");
    if (vf_transform_dims(t) == 2 && grid->size[2] > 1)
        return vf_fail(vf_plan_error(plan), VF_EDATA, "the transform is 2D, but the grid is 3D");
    vf_plan_set_state(plan, g_memdup2(&(struct state){ *grid }, sizeof(struct state)), free_state);
    vf_plan_inspection(plan, inspect);
    VF_TRY(vf_plan_output(plan, 0,
                          &(vf_shape){ *grid, VF_F32, has_vectors ? vf_transform_dims(t) : 1 }));
    if (!like && !field)
        vf_plan_output_space(plan, vf_transform_space(t, VF_FIXED));

    vf_affine map = vf_index_map(grid, field ? &field->grid : grid);
    double bytes = vf_chain_bytes(t, grid) - (field ? (double)vf_shape_bytes(field) : 0);
    vf_plan_mapped_halo(plan, &map, (int64_t[]){ 1, 1, 1 });
    vf_plan_own_regions(plan);
    vf_plan_scratch(plan, bytes / (double)(field ? vf_shape_values(field) : vf_grid_voxels(grid)));
    return VF_OK;
}
