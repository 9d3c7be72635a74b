#include "filters/features/derivatives.h"

enum { PER_MM, PER_VOXEL };

struct gradient {
    vf_lengths sigma;
    int units;
};

static const vf_param params[] = {
    VF_SIGMA_PARAM(struct gradient, "0"),
    { VF_PARAM(CHOICE, struct gradient, units), .def = "mm", .choices = VF_WORDS("mm", "vox"),
      .help = "Per mm along L, P and S, or per voxel along the image's own axes" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_derivatives(plan, &((const struct gradient *)args)->sigma));
    return vf_plan_output(plan, 0, &(vf_shape){ vf_plan_input(plan, 0)->grid, VF_F32, 3 });
}

static vf_status run(vf_job *job, const void *args)
{
    if (((const struct gradient *)args)->units == PER_MM)
        return vf_run_gradient(job, args);
    return vf_run_slopes(job, &(vf_affine){ { { 1 }, { 0, 1 }, { 0, 0, 1 } } });
}

const vf_filter vf_filter_gradient = {
    VF_FILTER_ABI,
    .name = "gradient",
    .summary = "Compute the slope per mm along the patient's axes",
    .details = "It takes central differences, and the edge voxels repeat beyond the border. A 2D "
               "image gives three components too, since a slice may lie at any angle. Nothing "
               "changes along an axis of one voxel. Beside NaN every component is NaN. Unlike "
               "ITK's, the result is right on a sheared grid, where only a sigma in mm is refused.",
    .reference = "sitk.Gradient(useImageDirection=True), after gaussian",
    .example = "gradient scan sigma=1",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 vectors: towards left, posterior, superior" }),
    .params = params,
    .args_size = sizeof(struct gradient),
    .plan = plan,
    .run = run,
};
