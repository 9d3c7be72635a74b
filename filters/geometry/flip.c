#include "filters/geometry/axis_keys.h"
#include "filters/geometry/rearrange.h"

struct flip {
    const char *axis;
};

static const vf_param params[] = {
    { VF_PARAM(TEXT, struct flip, axis), .required = true,
      .help = "One or more axes of the image, such as x or x,z" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    vf_axis_list list;
    return vf_plan_axis_list(plan, "axis", ((const struct flip *)args)->axis, &list);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_axis_list list;
    VF_TRY(vf_plan_axis_list(plan, "axis", ((const struct flip *)args)->axis, &list));
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    vf_rearrangement how = vf_whole_image(grid);
    for (int i = 0; i < list.count; i++)
        how.axes[list.axis[i]] = vf_whole_axis(grid, list.axis[i], true);
    return vf_plan_rearrange(plan, &how);
}

const vf_filter vf_filter_flip = {
    VF_FILTER_ABI,
    .name = "flip",
    .summary = "Reverse the order in which voxels are stored along axes",
    .details = "The direction and origin change with it, so every voxel keeps its place in the "
               "world and the patient is not mirrored.",
    .reference = "sitk.Flip",
    .example = "flip scan axis=x",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same voxels in the new order" }),
    .params = params,
    .args_size = sizeof(struct flip),
    .check = check,
    .plan = plan,
    .run = vf_run_rearrange,
    .label_set = vf_keep_label_set,
};
