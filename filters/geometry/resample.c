#include "filters/skeletons/gather.h"
#include "filters/skeletons/shear.h"

enum { AT_CORNER, AT_CENTRE };

struct resample {
    vf_lengths spacing;
    vf_numbers size;
    vf_interpolation interpolation;
    double outside;
    int align;
    bool orthogonal;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct resample, spacing), .min = 1e-9, .max = 1e6, .slider_max = 5,
      .help = "The new spacing" },
    { VF_PARAM(INTEGERS, struct resample, size), .min = 1, .max = VF_MAX_AXIS_SIZE,
      .help = "The new size, one value or one per axis" },
    VF_INTERPOLATION_PARAMS(struct resample),
    { VF_PARAM(CHOICE, struct resample, align), .def = "corner",
      .choices = VF_WORDS("corner", "centre"),
      .help = "What of the first voxel stays in place, with a new spacing or size" },
    { VF_PARAM(BOOL, struct resample, orthogonal), .def = "false",
      .help = "Onto a grid with perpendicular axes that covers a sheared one" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct resample *r = args;
    bool has_like = vf_plan_input_count(plan) > 1;
    if ((r->spacing.count > 0) + (r->size.count > 0) + r->orthogonal + has_like != 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "give exactly one of spacing=, size=, orthogonal=true and a second input");
    if (r->size.count > 3)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "size takes one value, or one per axis");
    return VF_OK;
}

/* How many old voxels a new one spans along each axis, or 0 where the axis stays. */
static vf_status voxel_ratios(vf_plan *plan, const struct resample *r, double ratios[3])
{
    if (r->spacing.count)
        return vf_plan_voxels(plan, "spacing", &r->spacing, ratios);
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    if (r->size.count == 2 && grid->size[2] > 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "size has 2 values, but the image has 3 axes");
    if (r->size.count == 3 && grid->dims == 2 && r->size.value[2] > 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "size has 3 values, but the image has 2 axes");
    for (int axis = 0; axis < 3; axis++) {
        bool stays = r->size.count == 1 ? grid->size[axis] == 1 : axis >= r->size.count;
        ratios[axis] =
            stays ? 0 : (double)grid->size[axis] / r->size.value[MIN(axis, r->size.count - 1)];
    }
    return VF_OK;
}

static const char remedy_for_like[] =
    "if the two show the same anatomy, apply their registration with `transform`; if a header has "
    "lost its place, repair it with `place`";

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct resample *r = args;
    if (vf_plan_input(plan, 1))
        return vf_plan_affine_gather(plan, &vf_plan_input(plan, 1)->grid, NULL, VF_SAMPLING_OF(r),
                                     remedy_for_like);

    vf_grid grid = vf_plan_input(plan, 0)->grid;
    if (r->orthogonal) {
        grid = vf_grid_orthogonal(&grid);
        return vf_plan_affine_gather(plan, &grid, NULL, VF_SAMPLING_OF(r),
                                     "give a second input with the wanted grid");
    }
    vf_affine old_to_world = vf_grid_index_to_world(&grid);
    double ratios[3] = { 0 }, first_centre[3] = { 0 };
    VF_TRY(voxel_ratios(plan, r, ratios));
    for (int axis = 0; axis < 3; axis++) {
        if (ratios[axis] == 0) {
            ratios[axis] = 1;
            continue;
        }
        double size = floor((double)grid.size[axis] / ratios[axis] + 0.5 + VF_LENGTH_SLACK);
        int given = MIN(axis, r->spacing.count - 1);
        bool in_mm = given >= 0 && !r->spacing.in_voxels[given];
        grid.size[axis] = (int64_t)CLAMP(size, 1, 0x1p53);
        grid.spacing[axis] = in_mm ? r->spacing.value[given] : grid.spacing[axis] * ratios[axis];
        first_centre[axis] = r->align == AT_CORNER ? (ratios[axis] - 1) / 2 : 0;
    }
    vf_affine_apply(&old_to_world, first_centre, grid.origin);
    return vf_plan_scaling_gather(plan, &grid, ratios, first_centre, VF_SAMPLING_OF(r));
}

const vf_filter vf_filter_resample = {
    VF_FILTER_ABI,
    .name = "resample",
    .summary = "Put an image on another grid, keeping its place in the world",
    .details = "The grid is that of a second input, or has a new spacing or size. Then the size is "
               "rounded half up, and the first voxel's outer corner stays. If the last centre lies "
               "exactly on the input's border, as when an odd size is halved, it takes the edge's "
               "value where ITK gives `outside`. Values are rounded to the input's type. Grids "
               "that do not meet are refused. NaN spreads only to the voxels that linear "
               "interpolation gives it a weight in; within two voxels of it, cubic is linear.",
    .reference = "sitk.Resample with sitkLinear, sitkNearestNeighbor, sitkBSpline3 or "
                 "sitkLabelLinear, exact ties aside",
    .example = "resample scan spacing=2",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" },
                       { "like", VF_IMAGE, "An image on the wanted grid", .optional = true,
                         .any_grid = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The image on the new grid" }),
    .params = params,
    .args_size = sizeof(struct resample),
    .check = check,
    .plan = plan,
    .run = vf_run_affine_gather,
    .label_set = vf_keep_label_set,
};
