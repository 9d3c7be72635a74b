#include "core/private/callee.h"
#include "filters/smoothing/blur.h"

struct sharpen {
    vf_lengths sigma;
    double amount;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct sharpen, sigma), .def = "1", .min = 0, .max = 1e4, .slider_max = 10,
      .help = "Standard deviation of the blur; finer detail is strengthened" },
    { VF_PARAM(REAL, struct sharpen, amount), .def = "1", .min = 0, .max = 1e4, .slider_max = 5,
      .help = "How much of that detail to add" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_blur *blur = vf_plan_new_state(plan, sizeof *blur);
    VF_TRY(vf_plan_blur(plan, &((const struct sharpen *)args)->sigma, blur));
    vf_plan_halo(plan, blur->radius);
    vf_plan_scratch(plan, 2 * sizeof(float));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *blurred = NULL, *sharp = NULL;
    VF_TRY(vf_blurred_input(job, vf_plan_state(vf_job_plan(job)), &blurred));
    VF_TRY(vf_job_call_once(
        job, VF_BUILTIN(math), VF_IMAGES(vf_job_input(job, 0), blurred),
        VF_SETTINGS({ "expr", "a + amount * (a - b)" },
                    { "amount", .number = ((const struct sharpen *)args)->amount }),
        &sharp));
    vf_job_set_output(job, 0, sharp);
    return VF_OK;
}

const vf_filter vf_filter_sharpen = {
    VF_FILTER_ABI,
    .name = "sharpen",
    .summary = "Strengthen fine detail by unsharp masking",
    .details =
        "The result is not clipped, so it overshoots at edges. The edge voxels repeat beyond "
        "the border, and NaN spreads as far as the blur reaches.",
    .reference = "a + amount * (a - scipy.ndimage.gaussian_filter(a, mode=\"nearest\"))",
    .example = "sharpen scan sigma=1.5 amount=0.8",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The sharpened image as float32" }),
    .params = params,
    .args_size = sizeof(struct sharpen),
    .plan = plan,
    .run = run,
};
