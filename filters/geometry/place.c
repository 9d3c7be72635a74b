#include "core/private/motion.h"
#include "filters/geometry/rearrange.h"

#include <string.h>

struct place {
    bool keep_spacing;
};

static const vf_param params[] = {
    { VF_PARAM(BOOL, struct place, keep_spacing), .def = "false",
      .help = "Take only the origin and the direction" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_shape shape = *vf_plan_input(plan, 0);
    const vf_grid *like = &vf_plan_input(plan, 1)->grid;
    memcpy(shape.grid.origin, like->origin, sizeof like->origin);
    memcpy(shape.grid.direction, like->direction, sizeof like->direction);
    if (!((const struct place *)args)->keep_spacing)
        memcpy(shape.grid.spacing, like->spacing, sizeof like->spacing);
    vf_rearrangement copy = vf_whole_image(&shape.grid);
    VF_TRY(vf_plan_rearrange(plan, &copy));
    const vf_affine motion = vf_motion_between(&vf_plan_input(plan, 0)->grid, &shape.grid);
    vf_plan_motion(plan, &motion);
    return vf_plan_output(plan, 0, &shape);
}

const vf_filter vf_filter_place = {
    VF_FILTER_ABI,
    .name = "place",
    .summary = "Give an image the origin, direction and spacing of another",
    .details = "The voxels stay as they are stored, so the patient moves, and may be mirrored. It "
               "suits a mask that has lost its header. To keep the place, use `resample`.",
    .example = "place mask scan",
    .inputs = VF_PORTS(
        { "in", VF_IMAGE, "Any image" },
        { "like", VF_IMAGE, "An image in the wanted place", .any_grid = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same voxels in the new place" }),
    .params = params,
    .args_size = sizeof(struct place),
    .plan = plan,
    .run = vf_run_rearrange,
    .label_set = vf_keep_label_set,
};
