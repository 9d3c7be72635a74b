#include "core/private/builtin.h"
#include "curvature_diffusion.cl.h"
#include "filters/skeletons/shear.h"
#include "filters/skeletons/stencil.h"
#include "filters/smoothing/blur.h"
#include "gradient_energy.cl.h"
#include "helpers.cl.h"

#include <voxflow/call.h>
#include <voxflow/reduction.h>

struct curvature_diffusion {
    int64_t iterations;
    double conductance, time_step;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct curvature_diffusion, iterations), .def = "5", .min = 1, .max = 1e4,
      .slider_max = 50, .help = "Steps to take" },
    { VF_PARAM(REAL, struct curvature_diffusion, conductance), .def = "3", .min = 0, .max = 1e6,
      .slider_max = 10,
      .help = "Edges steeper than this many times the root-mean-square gradient are kept" },
    { VF_PARAM(REAL, struct curvature_diffusion, time_step), .min = 0, .max = 1e6,
      .slider_max = 0.25,
      .help = "The length of a step; by default the longest stable one, which is the least spacing "
              "over 16, or over 8 in 2D" },
    { 0 },
};

static double stable_step(const vf_grid *grid)
{
    double per_mm[3];
    vf_voxels_per_mm(grid, per_mm);
    double finest = fmax(per_mm[0], fmax(per_mm[1], per_mm[2]));
    return finest > 0 ? 1 / finest / (per_mm[0] > 0 && per_mm[1] > 0 && per_mm[2] > 0 ? 16 : 8)
                      : INFINITY;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles(plan));
    double step = ((const struct curvature_diffusion *)args)->time_step;
    double stable = stable_step(&vf_plan_input(plan, 0)->grid);
    if (step > stable * (1 + VF_LENGTH_SLACK))
        vf_plan_warn(plan,
                     "time-step=%.6g may add noise: at this spacing %.6g is the most that is "
                     "stable",
                     step, stable);
    vf_plan_scratch(plan, sizeof(float));
    vf_plan_effort(plan, 2.0 * (double)((const struct curvature_diffusion *)args)->iterations);
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

/* Puts the sum of the squared gradient at the start of `numbers`. Its order of adding never varies.
 */
static vf_status sum_energy(vf_job *job, vf_image *image, const double per_mm[3],
                            vf_buffer *numbers)
{
    const vf_shape *shape = vf_image_shape(image);
    const int64_t *size = shape->grid.size, extent[3] = { 512, 32, 8 };
    bool gpu = vf_job_is_gpu(job);
    vf_program *program = vf_job_program(job, gpu ? 1 : 16);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, gradient_energy_cl);
    int64_t tiles = vf_tile_count(size, extent);
    vf_image *partial = NULL;
    VF_TRY(vf_job_image(job, &(vf_shape){ vf_grid_make(2, tiles, 1, 1), VF_F32, 1 }, &partial));
    VF_TRY(VF_LAUNCH(program, "gradient_energy", vf_program_workers(program, tiles),
                     VF_IMAGE_IN(image), VF_INT3(size), VF_INT3(extent),
                     VF_VALUE(float, (float)per_mm[0], (float)per_mm[1], (float)per_mm[2], 0),
                     VF_IMAGE_OUT(partial), VF_TICKET(job)));
    return vf_job_reduce(job, VF_REDUCTION(.a = partial, .results = numbers));
}

/* As `diffusion` in curvature_diffusion.cl. */
static vf_buffer *kernel_numbers(vf_job *job, const struct curvature_diffusion *d,
                                 const vf_grid *grid, const double per_mm[3])
{
    double spread_per_energy =
        2 * G_LN2 * d->conductance * d->conductance / (double)vf_grid_voxels(grid);
    double time_step = isnan(d->time_step) ? stable_step(grid) : d->time_step;
    double numbers[] = { 0, per_mm[0], per_mm[1], per_mm[2], spread_per_energy, time_step };
    return vf_job_numbers(job, VF_F32, numbers, G_N_ELEMENTS(numbers));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct curvature_diffusion *d = args;
    vf_image *from = vf_job_input(job, 0), *targets[2] = { vf_job_output(job, 0) };
    VF_TRY(vf_job_float_image(job, from, &targets[1]));
    const vf_grid *grid = &vf_image_shape(from)->grid;
    double per_mm[3];
    vf_voxels_per_mm(grid, per_mm);
    vf_stencil stencil = vf_difference_stencil(curvature_diffusion_cl, grid, 1, NULL, 0);
    stencil.params = kernel_numbers(job, d, grid, per_mm);
    VF_FOR_EACH_ITERATION(step, job, d->iterations) {
        vf_image *to = targets[(d->iterations - 1 - vf_job_iteration(step)) % 2];
        VF_TRY(sum_energy(step, from, per_mm, stencil.params));
        VF_TRY(vf_stencil_run(step, &stencil, from, to));
        from = to;
    }
    return VF_OK;
}

const vf_filter vf_filter_curvature_diffusion = {
    VF_FILTER_ABI,
    .name = "curvature-diffusion",
    .summary = "Smooth along edges but not across them, by curvature anisotropic diffusion",
    .details = "ITK's default time step is fixed, where ours follows the spacing. NaN, infinities "
               "and their neighbours keep their values and add nothing to the mean gradient; in "
               "ITK one NaN spoils the whole image.",
    .reference = "sitk.CurvatureAnisotropicDiffusion",
    .example = "curvature-diffusion scan iterations=10 conductance=2",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image; components are filtered apart" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The smoothed image as float32" }),
    .params = params,
    .args_size = sizeof(struct curvature_diffusion),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
};
