#include "filters/bias/field_fit.h"

struct n4 {
    vf_numbers shrink, iterations;
    double tolerance, fwhm;
};

/* The last then has 64 spans along each axis. */
enum { MOST_LEVELS = 7 };

static const vf_param params[] = {
    { VF_PARAM(INTEGERS, struct n4, shrink), .min = 1, .max = 1e6, .slider_max = 8,
      .help = "Fit to every so many voxels, for all axes or each; by default about 4 mm apart, or "
              "closer if that gives under 10,000 samples of tissue" },
    { VF_PARAM(INTEGERS, struct n4, iterations), .def = "50,50,50,50", .min = 0, .max = 1e6,
      .slider_max = 200,
      .help = "The most for each level. The field has one span along each axis on the first, and "
              "twice as many on each next" },
    { VF_PARAM(REAL, struct n4, tolerance), .def = "0.001", .min = 0, .max = 1, .slider_max = 0.01,
      .help = "A level ends when the field's change has this coefficient of variation" },
    { VF_PARAM(REAL, struct n4, fwhm), .def = "0.15", .min = 0.01, .max = 10, .slider_max = 0.5,
      .help = "How wide a blur is taken out of the histogram of logarithms in each iteration" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct n4 *n = args;
    if (n->iterations.count > MOST_LEVELS)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "iterations= names %d levels; the limit is %d", n->iterations.count,
                       MOST_LEVELS);
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct n4 *n = args;
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    int count = n->shrink.count;
    if (count > 3 || (count == 2 && grid->size[2] > 1))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "shrink= takes one value, or one for each axis, not %d", count);
    vf_plan_scratch(plan, 2 * sizeof(float));
    VF_TRY(vf_plan_output_like_input(plan, 0, VF_F32, false));
    return vf_plan_output_like_input(plan, 1, VF_F32, false);
}

static vf_status divide_by_field(vf_job *job, vf_program *voxels, const vf_lattice *lattice)
{
    vf_image *in = vf_job_input(job, 0);
    const int64_t *whole = vf_image_shape(in)->grid.size;
    int axes[3];
    vf_sliced_axes(whole, axes);
    int64_t size[3] = { whole[axes[0]], whole[axes[1]], whole[axes[2]] };
    vf_basis basis = vf_lattice_basis(job, lattice, size, VF_BASIS_VALUE);
    vf_range workers = vf_program_workers(voxels, size[2]);
    return VF_LAUNCH(
        voxels, "divide_by_field", workers, VF_IMAGE_IN(in), VF_INT3(size),
        VF_IN(vf_job_copy(job, lattice->values, (size_t)vf_lattice_count(lattice) * sizeof(float))),
        VF_INT3(lattice->controls), VF_BASIS_IN(basis),
        VF_OUT(vf_lattice_work(job, lattice, size, workers)), VF_IMAGE_OUT(vf_job_output(job, 0)),
        VF_IMAGE_OUT(vf_job_output(job, 1)), VF_TICKET(job));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct n4 *n = args;
    vf_program *voxels = vf_bias_voxel_program(job);
    vf_samples samples;
    VF_TRY(vf_take_samples(job, voxels, &n->shrink, &samples));
    vf_lattice lattice = vf_lattice_coarsest(samples.size);
    vf_status status = vf_fit_field(
        job, &samples, &(vf_field_fit){ &n->iterations, n->tolerance, n->fwhm }, &lattice);
    if (status == VF_OK)
        status = divide_by_field(job, voxels, &lattice);
    g_free(lattice.values);
    return status;
}

const vf_filter vf_filter_n4 = {
    VF_FILTER_ABI,
    .name = "n4",
    .summary = "Remove the smooth bias of an MR image's brightness, by N4",
    .details = "The field is fitted to the finite values above 0 in the mask, or without one to "
               "those that stand out from the background, and then divides every voxel. Blank, "
               "constant and largely negative images are refused. Each frame of 4D data gets its "
               "own field.",
    .reference = "sitk.N4BiasFieldCorrectionImageFilter after sitk.Shrink, and its "
                 "GetLogBiasFieldAsImage",
    .example = "n4 scan",
    .inputs = VF_PORTS(
        { "in", VF_IMAGE, "A scalar image of magnitudes", .scalar = true },
        { "mask", VF_IMAGE, "The voxels to fit the field to", .optional = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The corrected image, as float32" },
                        { "field", VF_IMAGE, "The bias, as float32: the input is `out` times it" }),
    .params = params,
    .args_size = sizeof(struct n4),
    .check = check,
    .plan = plan,
    .run = run,
};
