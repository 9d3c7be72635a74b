#include "filters/features/derivatives.h"
#include "filters/skeletons/shear.h"
#include "laplacian_of_gaussian.cl.h"

struct laplacian_of_gaussian {
    vf_lengths sigma;
};

static const vf_param params[] = {
    VF_SIGMA_PARAM(struct laplacian_of_gaussian, "1"),
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles(plan));
    VF_TRY(vf_plan_derivatives(plan, &((const struct laplacian_of_gaussian *)args)->sigma));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const vf_grid *grid = &vf_image_shape(vf_job_input(job, 0))->grid;
    double per_mm[3];
    vf_voxels_per_mm(grid, per_mm);
    vf_stencil stencil = vf_difference_stencil(laplacian_of_gaussian_cl, grid, 1, per_mm, 3);
    return vf_run_derivatives(job, vf_plan_state(vf_job_plan(job)), &stencil,
                              vf_job_output(job, 0));
}

const vf_filter vf_filter_laplacian_of_gaussian = {
    VF_FILTER_ABI,
    .name = "laplacian-of-gaussian",
    .summary = "Sum the second derivatives of the blurred image, per square mm",
    .details = "Bright blobs come out negative; multiply by sigma squared to compare scales. It "
               "takes differences of the blurred image, so a constant gives 0 however thick the "
               "slices, unlike scipy.ndimage.gaussian_laplace. A sheared grid is "
               "refused, the edge voxels repeat beyond the border, and NaN spreads one voxel "
               "further than the blur.",
    .reference = "sitk.Laplacian, after gaussian",
    .example = "laplacian-of-gaussian scan sigma=2",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The Laplacian as float32" }),
    .params = params,
    .args_size = sizeof(struct laplacian_of_gaussian),
    .plan = plan,
    .run = run,
};
