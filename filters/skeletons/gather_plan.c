/* What a gather settles before it runs: its grid, its method, and the value beyond its input. */
#include "filters/skeletons/gather_plan.h"

static vf_status plan_output(vf_plan *plan, const vf_gather *gather, bool labels)
{
    vf_shape shape = *vf_plan_input(plan, 0);
    shape.grid = gather->grid;
    shape.labels = labels;
    return vf_plan_output(plan, 0, &shape);
}

static vf_status choose_method(vf_job *job, vf_gather *gather)
{
    vf_plan *plan = vf_job_plan(job);
    bool labels = false;
    VF_TRY(vf_image_holds_labels(vf_job_input(job, 0), &labels, vf_job_error(job)));
    gather->used.interpolation = labels ? VF_INTERPOLATE_LABEL : VF_INTERPOLATE_LINEAR;
    if (labels)
        vf_plan_warn(plan, "the voxels look like labels, so they are not blended; if this is a "
                           "scan, add interpolation=linear");
    /* Frames must all have one shape, and floats that are marked would be written as integers. */
    bool marks = !vf_plan_frames(plan).count && !vf_type_is_float(vf_plan_input(plan, 0)->type);
    return plan_output(plan, gather, labels && marks);
}

vf_status vf_gather_inspect(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_gather *gather = vf_plan_state(vf_job_plan(job));
    gather->used = gather->asked;
    if (gather->asked.interpolation == VF_INTERPOLATE_AUTO)
        VF_TRY(choose_method(job, gather));
    if (vf_real_is_given(gather->asked.outside) || gather->stays_inside)
        return VF_OK;
    return vf_image_surroundings(vf_job_input(job, 0), &gather->used.outside, vf_job_error(job));
}

/*
 * Headers hold float32, so a centre that is meant to fall on another misses it by a hair. Its
 * neighbour would then have a weight, and pass on its NaN.
 */
void vf_snap_to_centres(vf_affine *map, const int64_t size[3])
{
    static const double parts_of_a_voxel = 8, most_moved = 1e-4;
    for (int row = 0; row < 3; row++) {
        double snapped[4], moved = 0;
        for (int column = 0; column < 4; column++) {
            snapped[column] = round(map->m[row][column] * parts_of_a_voxel) / parts_of_a_voxel;
            moved += fabs(snapped[column] - map->m[row][column]) *
                     (column == 3 ? 1 : (double)size[column] - 1);
        }
        for (int column = 0; moved <= most_moved && column < 4; column++)
            map->m[row][column] = snapped[column];
    }
}

vf_status vf_plan_gather(vf_plan *plan, const vf_grid *grid, const vf_affine *map,
                         vf_sampling sampling)
{
    const vf_shape *in = vf_plan_input(plan, 0);
    if (sampling.interpolation == VF_INTERPOLATE_AUTO && in->labels)
        sampling.interpolation = VF_INTERPOLATE_LABEL;
    vf_gather *gather = vf_plan_new_state(plan, sizeof *gather);
    *gather = (vf_gather){ *grid, map ? *map : vf_index_map(grid, &in->grid), sampling };
    vf_snap_to_centres(&gather->map, grid->size);
    vf_plan_inspection(plan, vf_gather_inspect);
    if (sampling.interpolation == VF_INTERPOLATE_CUBIC)
        vf_plan_scratch(plan, 2.0 * (double)vf_type_size(vf_real_type_for(in->type)));
    return plan_output(plan, gather,
                       sampling.interpolation == VF_INTERPOLATE_LABEL ||
                           (in->labels && sampling.interpolation == VF_INTERPOLATE_NEAREST));
}

vf_affine vf_index_map(const vf_grid *out, const vf_grid *in)
{
    vf_affine out_to_world = vf_grid_index_to_world(out), in_to_world = vf_grid_index_to_world(in);
    vf_affine world_to_in = vf_affine_invert(&in_to_world);
    return vf_affine_then(&out_to_world, &world_to_in);
}

vf_status vf_refuse_empty_gather(vf_plan *plan, const char *remedy)
{
    static const char cause[] = "the grids do not meet, so no voxel of the output would come from "
                                "the input";
    const vf_gather *gather = vf_plan_state(plan);
    /* A tracked probe or a patch may leave the other grid for a while. */
    if (vf_real_is_given(gather->asked.outside) || vf_plan_frames(plan).count == VF_OPEN_ENDED) {
        vf_plan_warn(plan, "the grids do not meet, so the output is all `outside`");
        return VF_OK;
    }
    g_autofree char *in = vf_grid_text(&vf_plan_input(plan, 0)->grid);
    g_autofree char *out = vf_grid_text(&gather->grid);
    return vf_fail(vf_plan_error(plan), VF_EDATA, "%s; %s\n  input:  %s\n  output: %s", cause,
                   remedy, in, out);
}

vf_status vf_plan_affine_gather(vf_plan *plan, const vf_grid *grid, const vf_affine *map,
                                vf_sampling sampling, const char *remedy)
{
    VF_TRY(vf_plan_gather(plan, grid, map, sampling));
    const vf_shape *in = vf_plan_input(plan, 0);
    vf_gather *gather = vf_plan_state(plan);
    int64_t halo =
        sampling.interpolation == VF_INTERPOLATE_CUBIC ? 2 + vf_spline_radius(in->type) : 1;
    vf_plan_mapped_halo(plan, &gather->map, (int64_t[]){ halo, halo, halo });
    gather->stays_inside = vf_map_stays_inside(&gather->map, grid->size, in->grid.size);
    return vf_map_meets(&gather->map, grid->size, in->grid.size)
               ? VF_OK
               : vf_refuse_empty_gather(plan, remedy);
}

/* Only this map may take the far face: on a CPU it goes by rows for nearest, which clamps. */
vf_status vf_plan_scaling_gather(vf_plan *plan, const vf_grid *grid, const double steps[3],
                                 const double starts[3], vf_sampling sampling)
{
    vf_affine map = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        map.m[axis][axis] = steps[axis];
        map.m[axis][3] = starts[axis];
    }
    VF_TRY(
        vf_plan_affine_gather(plan, grid, &map, sampling,
                              "the spacing is over twice the image's extent, and is in mm unless "
                              "it ends in vox; for a single layer, give size="));
    vf_gather *gather = vf_plan_state(plan);
    for (int axis = 0; axis < 3; axis++) {
        double last = starts[axis] + steps[axis] * (double)(grid->size[axis] - 1);
        double face = (double)vf_plan_input(plan, 0)->grid.size[axis] - 0.5;
        gather->takes_far_face[axis] = fabs(last - face) <= 2 * VF_LENGTH_SLACK * steps[axis];
    }
    return VF_OK;
}
