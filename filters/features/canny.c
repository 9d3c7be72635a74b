#include "canny.cl.h"
#include "core/private/callee.h"
#include "filters/features/derivatives.h"
#include "filters/skeletons/shear.h"

struct canny {
    vf_lengths sigma;
    double lower, upper;
};

static const vf_param params[] = {
    VF_SIGMA_PARAM(struct canny, "1"),
    { VF_PARAM(REAL, struct canny, lower), .required = true, .min = 0, .max = INFINITY,
      .slider_max = 100, .help = "An edge goes on while its slope per mm is above this" },
    { VF_PARAM(REAL, struct canny, upper), .required = true, .min = 0, .max = INFINITY,
      .slider_max = 200, .help = "An edge must somewhere have a slope per mm above this" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct canny *c = args;
    return vf_check_bounds(plan, "lower", c->lower, "upper", c->upper);
}

/* There is no halo, because an edge may be followed across the whole image. */
static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles(plan));
    vf_blur *blur = vf_plan_new_state(plan, sizeof *blur);
    VF_TRY(vf_plan_blur(plan, &((const struct canny *)args)->sigma, blur));
    vf_plan_scratch(plan, 2 * sizeof(float) + 1);
    return vf_plan_mask(plan, args);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct canny *c = args;
    const vf_grid *grid = &vf_image_shape(vf_job_input(job, 0))->grid;
    double numbers[] = { [3] = c->lower, c->upper };
    vf_voxels_per_mm(grid, numbers);
    vf_stencil stencil = vf_difference_stencil(canny_cl, grid, 2, numbers, G_N_ELEMENTS(numbers));
    vf_image *grades = NULL, *edges = NULL;
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_U8, 1 }, &grades));
    VF_TRY(vf_run_derivatives(job, vf_plan_state(vf_job_plan(job)), &stencil, grades));
    VF_TRY(vf_job_call_once(
        job, VF_BUILTIN(hysteresis), VF_IMAGES(grades),
        VF_SETTINGS({ "lower", "1" }, { "upper", "2" }, { "connectivity", "26" }), &edges));
    vf_job_set_output(job, 0, edges);
    return VF_OK;
}

const vf_filter vf_filter_canny = {
    VF_FILTER_ABI,
    .name = "canny",
    .summary = "Mark thin edges, where the slope is steepest",
    .details =
        "Edges join through faces, edges and corners of voxels. Derivatives are per mm, "
        "where ITK's are per voxel, and lack the 0.0001 that ITK adds to a squared slope, so "
        "they suit values of any scale. A sheared grid is refused. A constant "
        "image has no edges, and there are none as far as NaN spreads.",
    .reference = "sitk.CannyEdgeDetection(variance=0) after gaussian, at a spacing of 1 mm",
    .example = "canny scan sigma=1.5 lower=2 upper=6",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct canny),
    .check = check,
    .plan = plan,
    .run = run,
};
