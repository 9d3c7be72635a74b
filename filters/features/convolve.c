#include "convolve.cl.h"
#include "filters/skeletons/stencil.h"

struct convolve {
    bool normalize;
    vf_numbers weights, size;
};

static const vf_param params[] = {
    { VF_PARAM(BOOL, struct convolve, normalize), .def = "false",
      .help = "Divide the kernel by its sum" },
    { VF_PARAM(REALS, struct convolve, weights),
      .help = "A small kernel in place of the second input, with x running fastest" },
    { VF_PARAM(INTEGERS, struct convolve, size), .min = 1, .max = VF_MAX_NUMBERS,
      .help = "The size of that kernel along x, y and z; by default it is one row" },
    { 0 },
};

static vf_shape kernel_shape(const vf_plan *plan, const struct convolve *c)
{
    if (!c->weights.count)
        return *vf_plan_input(plan, 1);
    vf_shape shape = { vf_grid_make(3, c->weights.count, 1, 1), VF_F64, 1 };
    for (int axis = 0; axis < MIN(c->size.count, 3); axis++)
        shape.grid.size[axis] = (int64_t)c->size.value[axis];
    return shape;
}

static vf_status check(vf_plan *plan, const void *args)
{
    const struct convolve *c = args;
    if ((c->weights.count > 0) == (vf_plan_input_count(plan) > 1))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "give either a second input or weights=");
    double product = 1;
    for (int axis = 0; axis < c->size.count; axis++)
        product *= c->size.value[axis];
    if (c->size.count > 3 || (c->size.count && product != c->weights.count))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "size takes up to three values, whose product is the number of weights");
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_shape kernel = kernel_shape(plan, args);
    const int64_t *size = kernel.grid.size;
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
    const struct convolve *c = args;
    vf_shape kernel = kernel_shape(vf_job_plan(job), c);
    const int64_t *size = kernel.grid.size, width[3] = { size[0] | 1, size[1] | 1, size[2] | 1 };
    const void *voxels = c->weights.value;
    if (!c->weights.count)
        VF_TRY(vf_image_read(vf_job_input(job, 1), &voxels, vf_job_error(job)));
    size_t count = width[0] * width[1] * width[2];
    g_autofree double *weights = g_new0(double, count);
    double sum = mirror(&kernel, voxels, width, weights);
    if (c->normalize) {
        if (sum == 0 || !isfinite(sum))
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "the kernel's sum is %s, so it cannot be normalized",
                           sum == 0 ? "0" : "not finite");
        for (size_t i = 0; i < count; i++)
            weights[i] /= sum;
    }
    /* For 8 sums and 8 values of 16 lanes. */
    bool has_registers = !vf_job_is_gpu(job) && vf_job_device_info(job)->float_lanes >= 16;
    vf_stencil stencil = { convolve_cl,
                           { size[0] / 2, size[1] / 2, size[2] / 2 },
                           .rows = has_registers ? 8 : 4,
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
    .inputs = VF_PORTS(
        { "in", VF_IMAGE, "Any image" },
        { "kernel", VF_IMAGE, "The weights", .optional = true, .any_grid = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The weighted sums as float32" }),
    .params = params,
    .args_size = sizeof(struct convolve),
    .check = check,
    .plan = plan,
    .run = run,
};
