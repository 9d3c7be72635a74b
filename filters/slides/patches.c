#include "core/base/parallel.h"
#include "filters/geometry/axis_keys.h"
#include "filters/slides/mask_share.h"
#include "filters/slides/patch_reader.h"

#include <inttypes.h>

struct patches {
    vf_numbers size, overlap;
    double coverage, outside;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGERS, struct patches, size), .def = "256", .min = 1, .max = 1 << 16,
      .slider_max = 1024, .help = "A patch's size in voxels, one value or one per axis" },
    { VF_PARAM(INTEGERS, struct patches, overlap), .def = "0", .min = 0, .max = 1 << 16,
      .slider_max = 128, .help = "The voxels that neighbours share, one value or one per axis" },
    { VF_PARAM(REAL, struct patches, coverage), .def = "0", .min = 0, .max = 1,
      .help = "The least share of a patch that the mask must cover; with 0, any of it will do" },
    { VF_PARAM(REAL, struct patches, outside),
      .help = "The value beyond the image; otherwise white for uint8 colour, air for a CT, and 0 "
              "for the rest" },
    { 0 },
};

struct cutting {
    vf_patch_layout layout;
    vf_patch_reader *reader; /* NULL until the first patch is wanted, and after the last */
};

static void release_cutting(void *data)
{
    struct cutting *cutting = data;
    g_clear_pointer(&cutting->reader, vf_patch_reader_free);
    g_free(cutting);
}

/* So that `stitch` still learns the size of the whole. */
static vf_status mark_only(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const struct cutting *cutting = vf_plan_state(vf_job_plan(job));
    g_autofree char *layout_text = vf_patch_layout_text(&cutting->layout);
    vf_patch_mark(vf_job_output(job, 0), layout_text, 0);
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct patches *p = args;
    const vf_shape *in = vf_plan_input(plan, 0);
    vf_patch_layout layout = { in->grid, { 1, 1, 1 } };
    int64_t overlap[3] = { 0 };
    VF_TRY(vf_plan_per_axis(plan, "size", &p->size, layout.size));
    VF_TRY(vf_plan_per_axis(plan, "overlap", &p->overlap, overlap));
    for (int axis = 0; axis < 3; axis++) {
        bool is_flat = layout.size[axis] == 1 && p->overlap.count == 1;
        layout.stride[axis] = layout.size[axis] - (is_flat ? 0 : overlap[axis]);
        if (layout.stride[axis] < 1)
            return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                           "overlap must be less than size, but along %c they are %" PRId64
                           " and %" PRId64,
                           "xyz"[axis], overlap[axis], layout.size[axis]);
    }
    if (vf_patch_count(&layout) > VF_MAX_PATCHES)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "that makes %" PRId64 " patches, and the limit is %d; make them larger",
                       vf_patch_count(&layout), VF_MAX_PATCHES);
    if (vf_plan_input(plan, 1) && !vf_mask_meets(&vf_plan_input(plan, 1)->grid, &in->grid))
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the mask and the image do not meet in the world; compare them with "
                       "`voxflow info`, and repair the mask with spacing= and origin= of `read`");
    struct cutting cutting = { layout };
    vf_plan_set_state(plan, g_memdup2(&cutting, sizeof cutting), release_cutting);
    vf_plan_without_frames(plan, mark_only);
    vf_region first = vf_patch_region(&layout, 0);
    vf_shape patch = vf_region_shape(&first, in);
    return vf_plan_output(plan, 0, &patch);
}

struct choice {
    const vf_patch_layout *layout;
    vf_image *mask;
    double coverage;
    bool *chosen;
};

static vf_status judge(void *user, size_t number, vf_error **err)
{
    const struct choice *c = user;
    vf_region inside = vf_patch_inside(c->layout, (int64_t)number);
    double share = 1;
    if (c->mask)
        VF_TRY(vf_mask_share(c->mask, &c->layout->whole, &inside, &share, err));
    c->chosen[number] = share > 0 && share >= c->coverage;
    return VF_OK;
}

static vf_status start(vf_job *job, const struct patches *p, struct cutting *cutting)
{
    int64_t count = vf_patch_count(&cutting->layout);
    g_autofree bool *chosen = g_new(bool, count);
    struct choice choice = { &cutting->layout, vf_job_input(job, 1), p->coverage, chosen };
    VF_TRY(vf_parallel_try((size_t)count, judge, &choice, vf_job_error(job)));
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (int64_t number = 0; number < count; number++) {
        if (chosen[number])
            g_array_append_val(numbers, number);
    }
    if (numbers->len == 0)
        vf_plan_warn(vf_job_plan(job), "there is no patch, so the results are empty: the mask %s",
                     p->coverage > 0 ? "covers too little of each for this coverage="
                                     : "is empty, or lies elsewhere in the world");
    vf_image *image = vf_job_input(job, 0);
    const vf_shape *shape = vf_image_shape(image);
    bool is_colour = shape->type == VF_U8 && (shape->components == 3 || shape->components == 4);
    double outside = vf_real_is_given(p->outside) ? p->outside : UINT8_MAX;
    if (!vf_real_is_given(p->outside) && !is_colour)
        VF_TRY(vf_image_surroundings(image, &outside, vf_job_error(job)));
    cutting->reader = vf_patch_reader_new(image, &cutting->layout, numbers, outside);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    struct cutting *cutting = vf_plan_state(vf_job_plan(job));
    if (!cutting->reader)
        VF_TRY(start(job, args, cutting));
    VF_AUTO(vf_image) patch = NULL;
    vf_status status =
        vf_patch_reader_take(cutting->reader, vf_job_frame(job), &patch, vf_job_error(job));
    if (status != VF_OK) {
        g_clear_pointer(&cutting->reader, vf_patch_reader_free);
        return status;
    }
    vf_job_set_output(job, 0, patch);
    return VF_OK;
}

const vf_filter vf_filter_patches = {
    VF_FILTER_ABI,
    .name = "patches",
    .summary = "Cut a slide or a volume into a stream of patches",
    .details = "Patches follow each other at `size` less `overlap`, with x running fastest, from "
               "half the overlap before the first voxel until the image is covered. All have the "
               "full size, and each lies in its true place in the world. The mask may be on any "
               "grid that meets the image. Its share is that of the patch's voxels inside the "
               "image whose centres it "
               "covers. The metadata `patch_number` counts all patches, skipped ones too.",
    .example = "patches scan mask size=8 overlap=2",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image", .by_region = true },
                       { "mask", VF_IMAGE, "Where patches are wanted", .optional = true,
                         .any_grid = true, .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A frame for each patch" }),
    .params = params,
    .args_size = sizeof(struct patches),
    .flags = VF_ON_HOST | VF_EMITS_FRAMES,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
