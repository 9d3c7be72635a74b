#include "filters/transforms/map.h"

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_map(plan, true);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const vf_grid *grid = vf_map_grid(job);
    vf_image *out = vf_job_output(job, 0);
    vf_region box = vf_output_box(job);
    vf_shifts shifts;
    vf_program *program = NULL;
    VF_TRY(vf_chain_shifts(job, vf_job_input_value(job, 0).transform, grid, &box,
                           vf_job_is_tiled(job), &shifts));
    VF_TRY(vf_shifts_program(job, &shifts, &program));
    vf_affine start = vf_grid_index_to_world(grid);
    for (int i = 0; i < 12; i++)
        shifts.map.m[i / 4][i % 4] -= start.m[i / 4][i % 4];
    return VF_LAUNCH(program, "to_field", vf_shifts_workers(job, program, box.size),
                     VF_IMAGE_IN(shifts.vectors), VF_INT3(box.start), VF_INT3(box.size),
                     VF_INT3(vf_shifts_tile(job)), VF_COLUMNS(shifts.map),
                     VF_COLUMNS(shifts.per_vector), VF_INT(vf_image_shape(out)->components),
                     VF_IMAGE_OUT(out), VF_TICKET(job));
}

const vf_filter vf_filter_to_field = {
    VF_FILTER_ABI,
    .name = "to-field",
    .summary = "Make one displacement field of a whole transform",
    .details = "As in ITK and ANTs, each voxel of the fixed grid holds the step in LPS mm to its "
               "moving point. The affine steps are included.",
    .reference = "sitk.TransformToDisplacementField",
    .example = "to-field motion scan",
    .inputs = VF_PORTS({ "transform", VF_TRANSFORM, "A transform" }, VF_MAP_GRID_PORT),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32, with a component for each axis" }),
    .plan = plan,
    .run = run,
};
