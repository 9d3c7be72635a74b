#include "filters/skeletons/common.h"

#include <voxflow/separable.h>

struct mean {
    vf_lengths radius;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct mean, radius), .def = "1vox", .min = 0, .max = 1e4, .slider_max = 10,
      .help = "How far the box reaches from its centre" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    int64_t *radius = vf_plan_new_state(plan, 3 * sizeof *radius);
    VF_TRY(vf_plan_box_radius(plan, "radius", &((const struct mean *)args)->radius, radius));
    if (MAX(radius[0], MAX(radius[1], radius[2])) > VF_WIDEST_TAP_RADIUS)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "the radius is above the limit of %d voxels",
                       VF_WIDEST_TAP_RADIUS);
    vf_plan_halo(plan, radius);
    vf_plan_scratch(plan, sizeof(float));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const int64_t *radius = vf_plan_state(vf_job_plan(job));
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    vf_separable *box = VF_SEPARABLE(.in = vf_job_input(job, 0), .out = vf_job_output(job, 0));
    for (int axis = 0; axis < 3; axis++) {
        int64_t width = 2 * radius[axis] + 1;
        double *weights = g_new(double, width);
        for (int64_t i = 0; i < width; i++)
            weights[i] = 1 / (double)width;
        g_ptr_array_add(owned, weights);
        box->radius[axis] = radius[axis];
        box->weights[axis] = weights;
    }
    return vf_job_separable(job, box);
}

const vf_filter vf_filter_mean = {
    VF_FILTER_ABI,
    .name = "mean",
    .summary = "Replace each voxel by the mean of a box",
    .details = "The edge voxels repeat beyond the border. A box that holds NaN gives NaN.",
    .reference = "sitk.Mean on a float64 copy",
    .example = "mean scan radius=2vox",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The means as float32" }),
    .params = params,
    .args_size = sizeof(struct mean),
    .plan = plan,
    .run = run,
};
