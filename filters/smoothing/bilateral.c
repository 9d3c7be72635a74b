#include "bilateral.cl.h"
#include "filters/skeletons/stencil.h"
#include "filters/smoothing/blur.h"

/* Where ITK cuts the two bells off, in sigmas. */
#define SPATIAL_REACH 2.5
#define RANGE_REACH 4

struct bilateral {
    vf_lengths sigma;
    double range_sigma;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct bilateral, sigma), .def = "1", .min = 0, .max = 1e4, .slider_max = 5,
      .help = "Standard deviation of the blur" },
    { VF_PARAM(REAL, struct bilateral, range_sigma), .def = "50", .min = 1e-18, .max = 1e18,
      .slider_max = 200, .help = "Standard deviation in value; much larger steps stay sharp" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_blur *bell = vf_plan_new_state(plan, sizeof *bell);
    VF_TRY(vf_plan_blur(plan, &((const struct bilateral *)args)->sigma, bell));
    for (int axis = 0; axis < 3; axis++)
        bell->radius[axis] = (int64_t)fmin(
            ceil(SPATIAL_REACH * bell->sigma[axis] * (1 - VF_LENGTH_SLACK)), VF_MAX_AXIS_SIZE);
    VF_TRY(vf_plan_stencil(plan, "sigma", bell->radius));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

/* A bell is 2 to the power of minus this times the squared distance. */
static double steepness(double sigma)
{
    return 0.5 / G_LN2 / fmax(sigma * sigma, 1e-36);
}

static vf_status run(vf_job *job, const void *args)
{
    const vf_blur *bell = vf_plan_state(vf_job_plan(job));
    double range_sigma = ((const struct bilateral *)args)->range_sigma;
    double numbers[] = { steepness(bell->sigma[0]), steepness(bell->sigma[1]),
                         steepness(bell->sigma[2]), steepness(range_sigma),
                         pow(RANGE_REACH * range_sigma, 2) };
    vf_stencil stencil = { bilateral_cl,
                           { bell->radius[0], bell->radius[1], bell->radius[2] },
                           .rows = 4,
                           numbers,
                           G_N_ELEMENTS(numbers) };
    return vf_stencil_run(job, &stencil, vf_job_input(job, 0), vf_job_output(job, 0));
}

const vf_filter vf_filter_bilateral = {
    VF_FILTER_ABI,
    .name = "bilateral",
    .summary = "Blur among similar values only, which keeps edges",
    .details = "A neighbour counts if it is in a box of 2.5 sigma, rounded up, and differs by less "
               "than 4 range-sigma. Its weight is computed, where ITK reads it from a table of 100 "
               "steps by default. The edge voxels repeat beyond the border. NaN and infinities "
               "give NaN, and do not spread.",
    .reference = "sitk.Bilateral(image, sigma, range_sigma, 10**6) on a float64 copy",
    .example = "bilateral scan sigma=1.5 range-sigma=20",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image; components are filtered apart" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The smoothed image as float32" }),
    .params = params,
    .args_size = sizeof(struct bilateral),
    .plan = plan,
    .run = run,
};
