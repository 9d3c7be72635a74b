#include "filters/skeletons/common.h"

enum { BLOCK = 128 };

struct require {
    double value, min, max;
    const char *otherwise;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct require, value),
      .help = "The number to judge, such as @range.max; else the input's volume in ml as a mask" },
    { VF_PARAM(REAL, struct require, min), .help = "The least that is plausible" },
    { VF_PARAM(REAL, struct require, max), .help = "The most that is plausible" },
    { VF_PARAM(TEXT, struct require, otherwise), .def = "the result is not plausible",
      .help = "What the error says: the likely cause, and the remedy" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct require *r = args;
    return vf_check_bounds(plan, "min", r->min, "max", r->max);
}

static vf_status count_inside(void *count, const vf_region *region G_GNUC_UNUSED, vf_image *part,
                              vf_error **err)
{
    const vf_shape *shape = vf_image_shape(part);
    const uint8_t *voxels = NULL;
    VF_TRY(vf_image_read(part, (const void **)&voxels, err));
    int64_t inside = 0, values = vf_shape_values(shape), at = 0;
    /* Masks are mostly bytes, and a block of fixed length becomes a few vector instructions. */
    for (; shape->type == VF_U8 && at + BLOCK <= values; at += BLOCK) {
        uint8_t in_block = 0;
        for (int i = 0; i < BLOCK; i++)
            in_block += voxels[at + i] != 0;
        inside += in_block;
    }
    for (; at < values; at++)
        inside += fabs(vf_type_load(shape->type, voxels, at)) > 0;
    *(int64_t *)count += inside;
    return VF_OK;
}

static vf_status measure_ml(vf_image *mask, double *ml, vf_error **err)
{
    int64_t count = 0;
    VF_TRY(vf_image_sweep(mask, NULL, count_inside, &count, err));
    *ml = (double)count * vf_grid_voxel_volume(&vf_image_shape(mask)->grid) / 1000;
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct require *r = args;
    double value = r->value;
    if (isnan(r->value))
        VF_TRY(measure_ml(vf_job_input(job, 0), &value, vf_job_error(job)));
    bool is_low = value < r->min;
    if (is_low || value > r->max)
        return vf_fail(vf_job_error(job), VF_EDATA, "%s (%.4g%s is %s than %.4g)", r->otherwise,
                       value, isnan(r->value) ? " ml" : "", is_low ? "less" : "more",
                       is_low ? r->min : r->max);
    vf_job_set_output(job, 0, vf_job_input(job, 0));
    return VF_OK;
}

const vf_filter vf_filter_require = {
    VF_FILTER_ABI,
    .name = "require",
    .summary = "Pass an image on if a measure is plausible, and otherwise fail",
    .details = "Nothing that follows it runs after a failure, so no implausible result is written, "
               "and a batch lists the case as failed.",
    .example = "require mask min=0.001",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same image" }),
    .params = params,
    .args_size = sizeof(struct require),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = vf_plan_same,
    .run = run,
    .label_set = vf_keep_label_set,
};
