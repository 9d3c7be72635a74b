#include "filters/skeletons/separable.h"

enum { WIDEST_RADIUS = 1 << 22 };

struct gaussian {
    vf_lengths sigma;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct gaussian, sigma), .def = "1", .min = 0, .max = 1e4, .slider_max = 10,
      .help = "Standard deviation of the blur" },
    { 0 },
};

/* Four sigmas hold all but 0.01% of the weight. */
static int64_t radius_for(double sigma)
{
    return (int64_t)fmin(4 * sigma + 0.5, WIDEST_RADIUS);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_lengths *lengths = &((const struct gaussian *)args)->sigma;
    double *sigma = vf_plan_new_state(plan, 3 * sizeof *sigma);
    VF_TRY(vf_plan_voxels(plan, "sigma", lengths, sigma));
    int64_t radius[3] = { radius_for(sigma[0]), radius_for(sigma[1]), radius_for(sigma[2]) };
    vf_plan_warn_if_no_voxel(plan, "sigma", lengths, radius);
    vf_plan_halo(plan, radius);
    vf_plan_scratch(plan, sizeof(float));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static double *bell(double sigma, int64_t radius)
{
    double *weights = g_new(double, 2 * radius + 1), total = 0;
    for (int64_t d = -radius; d <= radius; d++)
        total += weights[radius + d] = d ? exp(-0.5 * (double)(d * d) / (sigma * sigma)) : 1;
    for (int64_t i = 0; i <= 2 * radius; i++)
        weights[i] /= total;
    return weights;
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const double *sigma = vf_plan_state(vf_job_plan(job));
    g_autoptr(GPtrArray) weights = g_ptr_array_new_with_free_func(g_free);
    vf_taps taps[3];
    for (int axis = 0; axis < 3; axis++) {
        g_ptr_array_add(weights, bell(sigma[axis], radius_for(sigma[axis])));
        taps[axis] = (vf_taps){ radius_for(sigma[axis]), weights->pdata[axis] };
    }
    return vf_separable(job, vf_job_input(job, 0), taps, VF_EDGE_NEAREST, vf_job_output(job, 0));
}

const vf_filter vf_filter_gaussian = {
    VF_FILTER_ABI,
    .name = "gaussian",
    .summary = "Blur with a Gaussian of a given physical width",
    .reference = "scipy.ndimage.gaussian_filter(mode=\"nearest\", truncate=4)",
    .example = "gaussian scan sigma=1.5",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The blurred image as float32" }),
    .params = params,
    .args_size = sizeof(struct gaussian),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
};
