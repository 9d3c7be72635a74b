/* A host filter with a halo: each voxel becomes the one a slice below, plus its slice's number. */
#include <voxflow/plugin.h>

static vf_status plan(vf_plan *plan, const void *args)
{
    (void)args;
    vf_plan_halo(plan, (const int64_t[]){ 0, 0, 1 });
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status run(vf_job *job, const void *args)
{
    (void)args;
    const vf_shape *shape = vf_image_shape(vf_job_input(job, 0));
    const void *in = NULL;
    void *out = NULL;
    VF_TRY(vf_image_read(vf_job_input(job, 0), &in, vf_job_error(job)));
    VF_TRY(vf_image_write(vf_job_output(job, 0), &out, vf_job_error(job)));
    int64_t slice = shape->grid.size[0] * shape->grid.size[1], first = vf_job_offset(job)[2];
    if (first > 0)
        vf_plan_warn(vf_job_plan(job), "this is a tile");
    for (int64_t i = 0; i < vf_grid_voxels(&shape->grid); i++) {
        int64_t number = first + i / slice;
        ((float *)out)[i] = vf_type_load(shape->type, in, i < slice ? i : i - slice) + number;
    }
    return VF_OK;
}

static const vf_filter filter = {
    VF_FILTER_ABI,
    .name = "lift",
    .summary = "Move up by a slice",
    .inputs = VF_PORTS({ "in", VF_IMAGE, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE }),
    .flags = VF_ON_HOST,
    .plan = plan,
    .run = run,
};

VF_PLUGIN(&filter);
