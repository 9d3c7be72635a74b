/* This file and blur.c use only the public headers, and a test builds them as a plugin. */
#include "filters/smoothing/blur.h"

#include <voxflow/lengths.h>
#include <voxflow/separable.h>

struct gaussian {
    vf_lengths sigma, radius;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct gaussian, sigma), .def = "1", .min = 0, .max = 1e4, .slider_max = 10,
      .help = "Standard deviation of the blur" },
    { VF_PARAM(LENGTHS, struct gaussian, radius), .min = 0, .max = 1e4, .slider_max = 40,
      .help = "Where the bell is cut off, if not at four times sigma" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct gaussian *g = args;
    vf_blur *blur = vf_plan_new_state(plan, sizeof *blur);
    VF_TRY(vf_plan_blur(plan, &g->sigma, blur));
    if (g->radius.count)
        VF_TRY(vf_plan_box_radius(plan, "radius", &g->radius, blur->radius));
    for (int axis = 0; axis < 3; axis++) {
        int64_t widest = blur->sigma[axis] > 0 ? VF_WIDEST_TAP_RADIUS : 0;
        blur->radius[axis] = blur->radius[axis] < widest ? blur->radius[axis] : widest;
    }
    vf_plan_halo(plan, blur->radius);
    vf_plan_scratch(plan, sizeof(float));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status run(vf_job *job, const void *args __attribute__((unused)))
{
    return vf_blur_into(job, vf_plan_state(vf_job_plan(job)), vf_job_input(job, 0),
                        vf_job_output(job, 0));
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
    .plan = plan,
    .run = run,
};
