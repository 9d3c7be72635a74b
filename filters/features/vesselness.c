#include "core/private/builtin.h"
#include "core/private/callee.h"
#include "filters/features/derivatives.h"
#include "filters/skeletons/shear.h"
#include "vesselness.cl.h"

struct vesselness {
    vf_numbers sigmas;
    double alpha, beta, gamma;
    bool dark;
};

struct scales {
    double per_mm[3];
    vf_blur blurs[VF_MAX_NUMBERS];
};

static const vf_param params[] = {
    { VF_PARAM(REALS, struct vesselness, sigmas), .def = "1,2,4", .min = 1e-6, .max = 1e4,
      .help = "The scales in mm; each suits vessels of about 1.4 times that radius" },
    { VF_PARAM(REAL, struct vesselness, alpha), .def = "0.5", .min = 1e-6, .max = 1e6,
      .slider_max = 2, .help = "Raise it to reject plates more firmly; unused in 2D" },
    { VF_PARAM(REAL, struct vesselness, beta), .def = "0.5", .min = 1e-6, .max = 1e6,
      .slider_max = 2, .help = "Lower it to reject blobs more firmly" },
    { VF_PARAM(REAL, struct vesselness, gamma), .def = "5", .min = 1e-15, .max = 1e15,
      .slider_max = 200,
      .help = "Fainter structure counts as noise; try a quarter of the vessels' contrast" },
    { VF_PARAM(BOOL, struct vesselness, dark), .def = "false",
      .help = "Find dark vessels on a bright ground" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles(plan));
    const vf_numbers *sigmas = &((const struct vesselness *)args)->sigmas;
    struct scales *scales = vf_plan_new_state(plan, sizeof *scales);
    vf_voxels_per_mm(&vf_plan_input(plan, 0)->grid, scales->per_mm);
    int widest = 0;
    for (int i = 0; i < sigmas->count; i++) {
        VF_TRY(vf_plan_blur(plan, &(vf_lengths){ 1, { sigmas->value[i] } }, &scales->blurs[i]));
        widest = sigmas->value[i] > sigmas->value[widest] ? i : widest;
    }
    vf_plan_derivative_halo(plan, &scales->blurs[widest]);
    vf_plan_scratch(plan, 3 * sizeof(float));
    vf_plan_effort(plan, 5.0 * sigmas->count);
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status measure_scale(vf_job *job, const struct vesselness *v, int scale, vf_image **out)
{
    const struct scales *scales = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0);
    double sigma = v->sigmas.value[scale];
    double numbers[] = { scales->per_mm[0],
                         scales->per_mm[1],
                         scales->per_mm[2],
                         (v->dark ? 1 : -1) * sigma * sigma / v->gamma,
                         0.5 / (G_LN2 * v->alpha * v->alpha),
                         0.5 / (G_LN2 * v->beta * v->beta) };
    vf_stencil stencil = vf_difference_stencil(vesselness_cl, &vf_image_shape(in)->grid, 1, numbers,
                                               G_N_ELEMENTS(numbers));
    VF_TRY(vf_job_float_image(job, in, out));
    return vf_run_derivatives(job, &scales->blurs[scale], &stencil, *out);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct vesselness *v = args;
    vf_image *first = NULL;
    VF_TRY(measure_scale(job, v, 0, &first));
    vf_value so_far = { VF_IMAGE, .image = first };
    vf_call *greater = NULL;
    VF_TRY(vf_call_plan(job, VF_BUILTIN(math), VF_VALUES(so_far, so_far),
                        VF_SETTINGS({ "expr", "max(a, b)" }), &greater));
    VF_FOR_EACH_ITERATION(step, job, v->sigmas.count - 1) {
        vf_value next = { VF_IMAGE };
        VF_TRY(measure_scale(step, v, (int)vf_job_iteration(step) + 1, &next.image));
        VF_TRY(vf_call_run(greater, VF_VALUES(so_far, next), NULL));
        vf_job_discard_image(job, g_steal_pointer(&first));
        so_far = vf_call_output(greater, 0);
    }
    vf_job_set_output_value(job, 0, so_far);
    return VF_OK;
}

const vf_filter vf_filter_vesselness = {
    VF_FILTER_ABI,
    .name = "vesselness",
    .summary = "Score how much each voxel looks like a tube, by Frangi's Hessian measure",
    .details = "The Hessian is per square mm and multiplied by sigma squared, so that scales "
               "compare; skimage.filters.frangi does neither. An image with an axis of one voxel "
               "gets the 2D measure. A sheared grid is refused. The score is 0 in a "
               "constant image, and as far as NaN spreads.",
    .reference = "the maximum over the scales of sitk.ObjectnessMeasure(sigma**2 * gaussian, "
                 "scaleObjectnessMeasure=False)",
    .example = "vesselness scan sigmas=1,2,3 gamma=20",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The best score of any scale, 0 to 1, as float32" }),
    .params = params,
    .args_size = sizeof(struct vesselness),
    .plan = plan,
    .run = run,
};
