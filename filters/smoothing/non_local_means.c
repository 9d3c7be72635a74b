#include "filters/skeletons/stencil.h"
#include "non_local_means.cl.h"

struct non_local_means {
    vf_lengths radius, patch_radius;
    double strength, noise;
    int64_t step;
};

struct boxes {
    int64_t patch[3], reach[3];
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct non_local_means, strength), .required = true, .min = 1e-15, .max = 1e15,
      .slider_max = 200,
      .help = "The root-mean-square difference at which a patch's weight falls to 1/e; start from "
              "the deviation of the noise" },
    { VF_PARAM(LENGTHS, struct non_local_means, radius), .def = "3vox", .min = 0, .max = 1e4,
      .slider_max = 10, .help = "How far to search for similar patches" },
    { VF_PARAM(LENGTHS, struct non_local_means, patch_radius), .def = "1vox", .min = 0, .max = 1e4,
      .slider_max = 3, .help = "How far a patch reaches from its centre" },
    { VF_PARAM(REAL, struct non_local_means, noise), .def = "0", .min = 0, .max = 1e15,
      .slider_max = 200,
      .help = "The deviation of the noise, if known; differences that it explains are forgiven" },
    { VF_PARAM(INTEGER, struct non_local_means, step), .def = "1", .min = 1, .max = 1024,
      .slider_max = 4, .help = "Search only every so many voxels, which reaches far at less cost" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct non_local_means *m = args;
    struct boxes *boxes = vf_plan_new_state(plan, sizeof *boxes);
    VF_TRY(vf_plan_box_radius(plan, "radius", &m->radius, boxes->reach));
    VF_TRY(vf_plan_box_radius(plan, "patch-radius", &m->patch_radius, boxes->patch));
    for (int axis = 0; axis < 3; axis++)
        boxes->reach[axis] += boxes->patch[axis] - boxes->reach[axis] % m->step;
    VF_TRY(vf_plan_stencil(plan, "radius with patch-radius", boxes->reach));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct non_local_means *m = args;
    const struct boxes *boxes = vf_plan_state(vf_job_plan(job));
    const int64_t *patch = boxes->patch, *reach = boxes->reach;
    double voxels = vf_box_voxels(patch);
    double steepness = 1 / (G_LN2 * m->strength * m->strength);
    double numbers[] = { (double)patch[0],
                         (double)patch[1],
                         (double)patch[2],
                         steepness / voxels,
                         2 * m->noise * m->noise * voxels,
                         (double)m->step };
    vf_stencil stencil = { non_local_means_cl,
                           { reach[0], reach[1], reach[2] },
                           .rows = 4,
                           numbers,
                           G_N_ELEMENTS(numbers) };
    stencil.steps = voxels + 2;
    for (int axis = 0; axis < 3; axis++)
        stencil.steps *= (double)(2 * (reach[axis] - patch[axis])) / (double)m->step + 1;
    return vf_stencil_run(job, &stencil, vf_job_input(job, 0), vf_job_output(job, 0));
}

const vf_filter vf_filter_non_local_means = {
    VF_FILTER_ABI,
    .name = "non-local-means",
    .summary = "Average each voxel with those whose surroundings look alike",
    .details = "Each voxel of the search box has the weight exp(-max(d - 2 noise^2, 0) / "
               "strength^2), where d is the mean squared difference between the two patches. "
               "skimage.restoration.denoise_nl_means approximates this: its fast mode leaves out "
               "one side of each patch and uses a rough exponential. The edge voxels repeat beyond "
               "the border. A voxel whose patch holds NaN or an infinity keeps its value, and "
               "gives nothing to others.",
    .reference = "that formula, with d from scipy.ndimage.uniform_filter",
    .example = "non-local-means scan strength=15 radius=2vox",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image; components are filtered apart" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The denoised image as float32" }),
    .params = params,
    .args_size = sizeof(struct non_local_means),
    .plan = plan,
    .run = run,
};
