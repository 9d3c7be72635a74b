#include "filters/geometry/axis_keys.h"
#include "filters/geometry/plane.h"
#include "filters/geometry/rearrange.h"
#include "filters/skeletons/gather.h"

#include <inttypes.h>

struct slice {
    int axis;
    int64_t index;
    vf_numbers position, normal;
    double spacing;
    vf_interpolation interpolation;
    double outside;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct slice, axis), .choices = VF_AXIS_NAMES,
      .help = "The axis of the image to cut across; z unless there is a normal" },
    { VF_PARAM(INTEGER, struct slice, index), .min = 0, .max = VF_MAX_AXIS_SIZE,
      .help = "Which slice along that axis" },
    { VF_PARAM(REALS, struct slice, position), .min = -1e9, .max = 1e9,
      .help = "A point on the slice, in LPS mm; by default the middle of the image" },
    { VF_PARAM(REALS, struct slice, normal), .min = -1e9, .max = 1e9,
      .help = "A vector in LPS that stands upright on an oblique slice" },
    { VF_PARAM(REAL, struct slice, spacing), .min = 1e-9, .max = 1e6, .slider_max = 5,
      .help = "Of an oblique slice, in mm; by default the image's finest" },
    VF_INTERPOLATION_PARAMS(struct slice),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct slice *s = args;
    const double *normal = s->normal.value;
    vf_error **err = vf_plan_error(plan);
    VF_TRY(vf_check_point(plan, "position", &s->position));
    VF_TRY(vf_check_point(plan, "normal", &s->normal));
    if (s->index >= 0 && s->position.count)
        return vf_fail(err, VF_EUSAGE, "give index= or position=, not both");
    if (s->normal.count && (s->axis >= 0 || s->index >= 0))
        return vf_fail(err, VF_EUSAGE, "a slice with normal= takes neither axis= nor index=");
    if (!s->normal.count && !isnan(s->spacing))
        return vf_fail(err, VF_EUSAGE, "spacing= is for a slice with normal=; use resample");
    if (s->normal.count && normal[0] == 0 && normal[1] == 0 && normal[2] == 0)
        return vf_fail(err, VF_EUSAGE, "the normal has no length");
    return VF_OK;
}

static vf_status plan_stored(vf_plan *plan, const struct slice *s)
{
    vf_shape shape = *vf_plan_input(plan, 0);
    int axis = s->axis < 0 ? 2 : s->axis % 3;
    int64_t count = shape.grid.size[axis], index = s->index < 0 ? count / 2 : s->index;
    if (s->position.count) {
        vf_affine to_world = vf_grid_index_to_world(&shape.grid);
        vf_affine to_index = vf_affine_invert(&to_world);
        double at[3];
        vf_affine_apply(&to_index, s->position.value, at);
        index = (int64_t)CLAMP(floor(at[axis] + 0.5), -0x1p53, 0x1p53);
    }
    if (index < 0 || index >= count)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "there is no slice %" PRId64 " along %c; they go from 0 to %" PRId64, index,
                       "xyz"[axis], count - 1);

    vf_rearrangement *how = vf_plan_new_state(plan, sizeof *how);
    for (int k = 0; k < 3; k++) {
        int source = vf_plane_source_axis(&shape.grid, axis, k);
        how->axes[k] = source == axis ? (vf_axis_walk){ axis, 1, index, 1 }
                                      : vf_whole_axis(&shape.grid, source, false);
    }
    vf_plan_rearranged_tiles(plan, how);
    shape.grid = vf_plane_across(&shape.grid, axis, (double)index, 1);
    return vf_plan_output(plan, 0, &shape);
}

static double finest_spacing(const vf_grid *grid)
{
    double finest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] > 1 || vf_grid_voxels(grid) == 1)
            finest = fmin(finest, grid->spacing[axis]);
    }
    return finest;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct slice *s = args;
    if (!s->normal.count)
        return plan_stored(plan, s);
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    vf_grid plane =
        vf_plane_through(grid, s->position.count ? s->position.value : NULL, s->normal.value,
                         isnan(s->spacing) ? finest_spacing(grid) : s->spacing);
    return vf_plan_affine_gather(
        plan, &plane, NULL, VF_SAMPLING_OF(s),
        "give a position= within the image, in LPS mm; from RAS, negate x and y");
}

static vf_status run(vf_job *job, const void *args)
{
    const struct slice *s = args;
    return s->normal.count ? vf_run_affine_gather(job, args) : vf_run_rearrange(job, args);
}

const vf_filter vf_filter_slice = {
    VF_FILTER_ABI,
    .name = "slice",
    .summary = "Cut a 2D image out of a volume, across an axis or obliquely",
    .details = "The slice keeps its place in the world. Across an axis it is the stored slice at "
               "`index` or nearest to `position`, with the two other axes in their order. With a "
               "`normal` it is interpolated, has a pixel on `position`, and is as large as the "
               "volume looks along the normal. It is then turned like the nearest radiological "
               "view: x and y run towards L and P if axial, L and I if coronal, and P and I if "
               "sagittal.",
    .reference = "sitk.Extract, or sitk.Resample onto the oblique plane",
    .example = "slice scan normal=0,1,1",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A 2D image of the same type" }),
    .params = params,
    .args_size = sizeof(struct slice),
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
