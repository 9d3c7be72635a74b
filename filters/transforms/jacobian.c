#include "filters/transforms/input.h"
#include "filters/transforms/map.h"

struct jacobian {
    bool log;
};

static const vf_param params[] = {
    { VF_PARAM(BOOL, struct jacobian, log), .def = "false",
      .help = "Give the natural logarithm, which is NaN where the transform folds or mirrors" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_map(plan, false);
}

/* With the neighbours that the grid has. A 3D transform also changes across a single slice. */
static vf_region with_neighbours(vf_region box, const vf_grid *grid, int dims)
{
    for (int axis = 0; axis < dims; axis++) {
        bool is_flat = grid->size[axis] == 1;
        int64_t before = is_flat || box.start[axis] > 0;
        int64_t after = is_flat || box.start[axis] + box.size[axis] < grid->size[axis];
        box.start[axis] -= before;
        box.size[axis] += before + after;
    }
    return box;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct jacobian *j = args;
    const vf_grid *grid = vf_map_grid(job);
    VF_AUTO(vf_transform) t = NULL;
    VF_TRY(vf_map_transform(job, &t));
    vf_region box = vf_output_box(job), held = with_neighbours(box, grid, vf_transform_dims(t));
    vf_shifts shifts;
    vf_program *program = NULL;
    VF_TRY(vf_chain_shifts(job, t, grid, &held, vf_job_is_tiled(job), &shifts));
    VF_TRY(vf_shifts_program(job, &shifts, &program));
    /* In the grid's own indices, a voxel that keeps its size has the determinant 1. */
    vf_affine to_index = vf_grid_world_to_index(grid);
    shifts = vf_shifts_then(&shifts, &to_index);
    int64_t start[3];
    for (int axis = 0; axis < 3; axis++)
        start[axis] = box.start[axis] - held.start[axis];
    return VF_LAUNCH(program, "jacobian", vf_shifts_workers(job, program, box.size),
                     VF_IMAGE_IN(shifts.vectors), VF_INT3(held.size), VF_INT3(start),
                     VF_INT3(box.size), VF_INT3(vf_shifts_tile(job)), VF_COLUMNS(shifts.map),
                     VF_COLUMNS(shifts.per_vector), VF_INT(j->log),
                     VF_IMAGE_OUT(vf_job_output(job, 0)), VF_TICKET(job));
}

const vf_filter vf_filter_jacobian = {
    VF_FILTER_ABI,
    .name = "jacobian",
    .summary = "Map how a transform changes volumes",
    .details = "Each voxel of the fixed grid gets the volume that it has in the moving image, "
               "divided by its own: above 1 the anatomy is larger in the moving image, and at or "
               "below 0 the transform folds or mirrors. The affine steps count too. Derivatives "
               "are central differences in the world, and one-sided at the border.",
    .reference = "sitk.DisplacementFieldJacobianDeterminant, inside a grid along L, P and S",
    .example = "jacobian field",
    .inputs =
        VF_PORTS({ "transform", VF_TRANSFORM_OR_FIELD, "A transform, or a displacement field" },
                 VF_MAP_GRID_PORT),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The determinant, as float32" }),
    .params = params,
    .args_size = sizeof(struct jacobian),
    .plan = plan,
    .run = run,
};
