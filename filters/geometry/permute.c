#include "filters/geometry/axis_keys.h"
#include "filters/geometry/rearrange.h"

struct permute {
    const char *order;
};

static const vf_param params[] = {
    { VF_PARAM(TEXT, struct permute, order), .required = true,
      .help = "The input's axes that become x, y and z, such as z,x,y or 2,0,1" },
    { 0 },
};

static vf_status read_order(vf_plan *plan, const struct permute *p, vf_axis_list *order)
{
    VF_TRY(vf_plan_axis_list(plan, "order", p->order, order));
    if (order->count == 2 && order->axis[0] + order->axis[1] == 1)
        order->axis[order->count++] = 2;
    if (order->count < 3)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "order must name all three axes, or x and y alone");
    return VF_OK;
}

static vf_status check(vf_plan *plan, const void *args)
{
    vf_axis_list order;
    return read_order(plan, args, &order);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_axis_list order;
    VF_TRY(read_order(plan, args, &order));
    vf_rearrangement how = { 0 };
    for (int axis = 0; axis < 3; axis++)
        how.axes[axis] = vf_whole_axis(&vf_plan_input(plan, 0)->grid, order.axis[axis], false);
    return vf_plan_rearrange(plan, &how);
}

const vf_filter vf_filter_permute = {
    VF_FILTER_ABI,
    .name = "permute",
    .summary = "Store the axes in another order",
    .details = "Spacing and direction follow their axes, so every voxel keeps its place in the "
               "world. With order=y,x the z axis stays. A 2D image whose z axis moves becomes 3D.",
    .reference = "sitk.PermuteAxes",
    .example = "permute scan order=z,x,y",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same voxels in the new order" }),
    .params = params,
    .args_size = sizeof(struct permute),
    .check = check,
    .plan = plan,
    .run = vf_run_rearrange,
    .label_set = vf_keep_label_set,
};
