#include "filters/geometry/axis_keys.h"
#include "filters/geometry/rearrange.h"

struct pad {
    vf_lengths margin, before, after;
    vf_numbers size;
    vf_fill edge;
    double outside;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct pad, margin), .min = 0, .max = 1e6, .slider_max = 50,
      .help = "How much to add on both sides" },
    { VF_PARAM(LENGTHS, struct pad, before), .min = 0, .max = 1e6, .slider_max = 50,
      .help = "How much to add before the first voxel, in place of the margin" },
    { VF_PARAM(LENGTHS, struct pad, after), .min = 0, .max = 1e6, .slider_max = 50,
      .help = "How much to add after the last voxel, in place of the margin" },
    { VF_PARAM(INTEGERS, struct pad, size), .min = 1, .max = VF_MAX_AXIS_SIZE,
      .help = "The least size in voxels, one value or one per axis" },
    { VF_PARAM(CHOICE, struct pad, edge), .def = "constant",
      .choices = VF_WORDS("constant", "nearest", "mirror"),
      .help = "What the new voxels hold; a mirror does not repeat the outermost voxel" },
    { VF_PARAM(REAL, struct pad, outside),
      .help = "The constant; by default air for a CT, and otherwise 0" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct pad *p = args;
    if (!p->margin.count && !p->before.count && !p->after.count && !p->size.count)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "give margin=, before=, after= or size=");
    return VF_OK;
}

/* Leaves `voxels` as they are if the key is absent. */
static vf_status read_width(vf_plan *plan, const char *key, const vf_lengths *width,
                            int64_t voxels[3])
{
    return width->count ? vf_plan_margin(plan, key, width, voxels) : VF_OK;
}

static vf_status choose_outside(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_rearrangement *how = vf_plan_state(vf_job_plan(job));
    return vf_image_surroundings(vf_job_input(job, 0), &how->outside, vf_job_error(job));
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct pad *p = args;
    int64_t margin[3] = { 0 }, least[3] = { 0 };
    VF_TRY(read_width(plan, "margin", &p->margin, margin));
    int64_t before[3] = { margin[0], margin[1], margin[2] };
    int64_t after[3] = { margin[0], margin[1], margin[2] };
    VF_TRY(read_width(plan, "before", &p->before, before));
    VF_TRY(read_width(plan, "after", &p->after, after));
    VF_TRY(vf_plan_per_axis(plan, "size", &p->size, least));

    vf_rearrangement how = vf_whole_image(&vf_plan_input(plan, 0)->grid);
    how.fill = p->edge;
    if (vf_real_is_given(p->outside))
        how.outside = p->outside;
    else if (p->edge == VF_FILL_CONSTANT)
        vf_plan_inspection(plan, choose_outside);
    for (int axis = 0; axis < 3; axis++) {
        vf_axis_walk *walk = &how.axes[axis];
        walk->size += before[axis] + after[axis];
        int64_t lacking = MAX(least[axis] - walk->size, 0);
        walk->size += lacking;
        walk->first = -before[axis] - lacking / 2;
    }
    return vf_plan_rearrange(plan, &how);
}

const vf_filter vf_filter_pad = {
    VF_FILTER_ABI,
    .name = "pad",
    .summary = "Add voxels around an image",
    .details = "Every voxel keeps its place in the world. Lengths round half up to voxels. What "
               "then lacks to `size` is shared between both sides, with the odd voxel after. An "
               "axis of one voxel grows only by a size of its own.",
    .reference = "numpy.pad with the mode constant, edge or reflect",
    .example = "pad scan margin=5 outside=-1024",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The larger image" }),
    .params = params,
    .args_size = sizeof(struct pad),
    .check = check,
    .plan = plan,
    .run = vf_run_rearrange,
    .label_set = vf_keep_label_set,
};
