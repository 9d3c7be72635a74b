#include "convolve.cl.h"
#include "filters/skeletons/stencil.h"

struct convolve {
    bool normalize;
};

static const vf_param params[] = {
    { VF_PARAM(BOOL, struct convolve, normalize), .def = "false",
      .help = "Divide the kernel by its sum" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    const int64_t *size = vf_plan_input(plan, 1)->grid.size;
    VF_TRY(
        vf_plan_stencil(plan, "the kernel", (int64_t[]){ size[0] / 2, size[1] / 2, size[2] / 2 }));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

/*
 * Mirrors the kernel into a zeroed box of odd widths, in which y varies fastest, then x, then z.
 * Returns its sum.
 */
static double mirror(const vf_shape *kernel, const void *voxels, const int64_t width[3],
                     double *weights)
{
    const int64_t *size = kernel->grid.size;
    int64_t last = width[0] * width[1] * width[2] - 1;
    double sum = 0;
    for (int64_t i = 0; i < vf_grid_voxels(&kernel->grid); i++) {
        int64_t x = i % size[0], y = i / size[0] % size[1], z = i / size[0] / size[1];
        sum += weights[last - ((z * width[0] + x) * width[1] + y)] =
            vf_type_load(kernel->type, voxels, i);
    }
    return sum;
}

static vf_status run(vf_job *job, const void *args)
{
    const vf_shape *kernel = vf_image_shape(vf_job_input(job, 1));
    const int64_t *size = kernel->grid.size, width[3] = { size[0] | 1, size[1] | 1, size[2] | 1 };
    const void *voxels = NULL;
    VF_TRY(vf_image_read(vf_job_input(job, 1), &voxels, vf_job_error(job)));
    size_t count = width[0] * width[1] * width[2];
    g_autofree double *weights = g_new0(double, count);
    double sum = mirror(kernel, voxels, width, weights);
    if (((const struct convolve *)args)->normalize) {
        if (sum == 0 || !isfinite(sum))
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "the kernel's sum is %s, so it cannot be normalized",
                           sum == 0 ? "0" : "not finite");
        for (size_t i = 0; i < count; i++)
            weights[i] /= sum;
    }
    vf_stencil stencil = { convolve_cl,
                           { size[0] / 2, size[1] / 2, size[2] / 2 },
                           .rows = vf_job_is_gpu(job) ? 4 : 8,
                           weights,
                           count };
    return vf_stencil_run(job, &stencil, vf_job_input(job, 0), vf_job_output(job, 0));
}

const vf_filter vf_filter_convolve = {
    VF_FILTER_ABI,
    .name = "convolve",
    .summary = "Convolve with a kernel image",
    .details = "The kernel is applied voxel for voxel along the image's own axes, whatever its "
               "spacing and direction. Its centre is the voxel at half its size, rounded down. The "
               "edge voxels repeat beyond the border, and NaN spreads through weights other than "
               "0. The sums are direct, so beyond a few thousand weights an FFT is faster.",
    .reference = "scipy.ndimage.convolve(mode=\"nearest\"), and sitk.Convolution",
    .example = "convolve scan mask normalize=true",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" },
                       { "kernel", VF_IMAGE, "The weights", .any_grid = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The weighted sums as float32" }),
    .params = params,
    .args_size = sizeof(struct convolve),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
};
