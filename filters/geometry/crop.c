#include "core/private/callee.h"
#include "filters/geometry/axis_keys.h"
#include "filters/geometry/mask_box.h"
#include "filters/geometry/rearrange.h"

#include <inttypes.h>

/* Corners are typed with few digits, and grids come from float32 headers. */
static const double slack_voxels = 0.001;

struct crop {
    vf_numbers start, size, from, to;
    vf_lengths margin;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGERS, struct crop, start), .min = 0, .max = VF_MAX_AXIS_SIZE,
      .help = "The index of the box's first voxel, one value or one per axis" },
    { VF_PARAM(INTEGERS, struct crop, size), .min = 1, .max = VF_MAX_AXIS_SIZE,
      .help = "The box's size in voxels, one value or one per axis" },
    { VF_PARAM(REALS, struct crop, from), .min = -1e9, .max = 1e9,
      .help = "A corner of a box in the world, in LPS mm" },
    { VF_PARAM(REALS, struct crop, to), .min = -1e9, .max = 1e9, .help = "The opposite corner" },
    { VF_PARAM(LENGTHS, struct crop, margin), .def = "0", .min = 0, .max = 1e6, .slider_max = 50,
      .help = "How much more to keep on each side, as far as the image goes" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct crop *c = args;
    VF_TRY(vf_check_point(plan, "from", &c->from));
    VF_TRY(vf_check_point(plan, "to", &c->to));
    int ways =
        (c->start.count || c->size.count) + (c->from.count > 0) + (vf_plan_input_count(plan) > 1);
    if (ways != 1 || c->from.count != c->to.count)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "give the box in one way: by start=, size= or both, by from= and to=, or by "
                       "a mask as the second input");
    return VF_OK;
}

static vf_status box_by_index(vf_plan *plan, const struct crop *c, vf_index_box *box)
{
    const int64_t *whole = vf_plan_input(plan, 0)->grid.size;
    int64_t start[3] = { 0 }, size[3] = { 0 };
    VF_TRY(vf_plan_per_axis(plan, "start", &c->start, start));
    VF_TRY(vf_plan_per_axis(plan, "size", &c->size, size));
    for (int axis = 0; axis < 3; axis++) {
        if (!size[axis])
            size[axis] = MAX(whole[axis] - start[axis], 1);
        box->start[axis] = c->start.count ? start[axis] : (whole[axis] - size[axis]) / 2;
        box->end[axis] = box->start[axis] + size[axis];
        if (c->start.count && box->end[axis] > whole[axis])
            return vf_fail(vf_plan_error(plan), VF_EDATA,
                           "the box reaches index %" PRId64 " along %c, but the last is %" PRId64,
                           box->end[axis] - 1, "xyz"[axis], whole[axis] - 1);
    }
    return VF_OK;
}

static vf_status box_in_world(vf_plan *plan, const struct crop *c, vf_index_box *box)
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    vf_affine to_world = vf_grid_index_to_world(grid), to_index = vf_affine_invert(&to_world);
    for (int axis = 0; axis < 3; axis++) {
        double low = to_index.m[axis][3], high = low;
        for (int k = 0; k < 3; k++) {
            double factor = to_index.m[axis][k];
            low += fmin(factor * c->from.value[k], factor * c->to.value[k]);
            high += fmax(factor * c->from.value[k], factor * c->to.value[k]);
        }
        low = fmax(ceil(low - slack_voxels), 0);
        high = fmin(floor(high + slack_voxels), (double)grid->size[axis] - 1);
        if (low > high)
            return vf_fail(vf_plan_error(plan), VF_EDATA,
                           "the box holds no voxel's centre; from= and to= are in LPS mm");
        box->start[axis] = (int64_t)low;
        box->end[axis] = (int64_t)high + 1;
    }
    return VF_OK;
}

static vf_status with_margin(vf_plan *plan, const struct crop *c, const vf_index_box *box,
                             vf_rearrangement *how)
{
    int64_t margin[3];
    VF_TRY(vf_plan_margin(plan, "margin", &c->margin, margin));
    *how = vf_whole_image(&vf_plan_input(plan, 0)->grid);
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk *walk = &how->axes[axis];
        walk->first = MAX(box->start[axis] - margin[axis], 0);
        walk->size = MIN(box->end[axis] + margin[axis], walk->size) - walk->first;
    }
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct crop *c = args;
    double margin[3];
    if (vf_plan_input(plan, 1))
        return vf_plan_voxels(plan, "margin", &c->margin, margin);
    vf_index_box box = { 0 };
    vf_rearrangement how;
    VF_TRY(c->from.count ? box_in_world(plan, c, &box) : box_by_index(plan, c, &box));
    VF_TRY(with_margin(plan, c, &box, &how));
    return vf_plan_rearrange(plan, &how);
}

/* Now that the box is known, the voxels can go in tiles. */
static vf_status crop_by_index(vf_job *job, const vf_rearrangement *how)
{
    vf_image *in = vf_job_input(job, 0), *out = NULL;
    g_autoptr(GString) start = g_string_new(NULL), size = g_string_new(NULL);
    for (int axis = 0; axis < vf_image_shape(in)->grid.dims; axis++) {
        g_string_append_printf(start, "%s%" PRId64, axis ? "," : "", how->axes[axis].first);
        g_string_append_printf(size, "%s%" PRId64, axis ? "," : "", how->axes[axis].size);
    }
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(crop), VF_IMAGES(in),
                            VF_SETTINGS({ "start", start->str }, { "size", size->str }), &out));
    vf_job_set_output(job, 0, out);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *mask = vf_job_input(job, 1);
    if (!mask)
        return vf_run_rearrange(job, args);
    vf_index_box box;
    VF_TRY(vf_mask_box(job, mask, &box));
    vf_rearrangement how = vf_whole_image(&vf_image_shape(vf_job_input(job, 0))->grid);
    if (box.start[0] < box.end[0])
        VF_TRY(with_margin(vf_job_plan(job), args, &box, &how));
    else
        vf_plan_warn(vf_job_plan(job), "the mask is empty, so the whole image is kept");
    return crop_by_index(job, &how);
}

const vf_filter vf_filter_crop = {
    VF_FILTER_ABI,
    .name = "crop",
    .summary = "Keep a box, or the box around a mask",
    .details = "Every voxel keeps its place in the world. A box with a `start` must lie within the "
               "image, and without a `size` reaches its end. A `size` alone keeps the middle, and "
               "all of a shorter axis. A box in the world keeps the voxels whose centres it holds; "
               "in an oblique image, the box of indices around it. The margin rounds half up to "
               "voxels. An empty mask keeps the whole image, with a warning.",
    .reference = "sitk.RegionOfInterest, with a mask's box from scipy.ndimage.find_objects",
    .example = "crop scan mask margin=3",
    .inputs = VF_PORTS(
        { "in", VF_IMAGE, "Any image", .by_region = true },
        { "mask", VF_IMAGE, "What to keep", .optional = true, .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The voxels in the box" }),
    .params = params,
    .args_size = sizeof(struct crop),
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
