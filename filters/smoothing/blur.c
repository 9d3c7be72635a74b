#include "filters/smoothing/blur.h"

#include <math.h>
#include <stdlib.h>
#include <voxflow/lengths.h>
#include <voxflow/separable.h>

vf_status vf_plan_blur(vf_plan *plan, const vf_lengths *sigma, vf_blur *blur)
{
    VF_TRY(vf_plan_round_lengths(plan, "sigma", sigma, blur->sigma));
    /* Four sigmas hold all but 0.01% of the weight. */
    for (int axis = 0; axis < 3; axis++)
        blur->radius[axis] = (int64_t)fmin(4 * blur->sigma[axis] + 0.5, VF_WIDEST_TAP_RADIUS);
    vf_plan_warn_if_no_voxel(plan, "sigma", sigma, blur->radius);
    return VF_OK;
}

static void fill_bell(double sigma, int64_t radius, double *weights)
{
    double total = 0;
    for (int64_t d = -radius; d <= radius; d++)
        total += weights[radius + d] = d ? exp(-0.5 * (double)(d * d) / (sigma * sigma)) : 1;
    for (int64_t i = 0; i <= 2 * radius; i++)
        weights[i] /= total;
}

vf_status vf_blur_into(vf_job *job, const vf_blur *blur, vf_image *in, vf_image *out)
{
    const int64_t *radius = blur->radius;
    double *weights = malloc((2 * (radius[0] + radius[1] + radius[2]) + 3) * sizeof *weights);
    if (!weights)
        return vf_fail(vf_job_error(job), VF_ENOMEM, "the host has no room for the blur's weights");
    vf_separable *filter = VF_SEPARABLE(.in = in, .out = out);
    double *bell = weights;
    for (int axis = 0; axis < 3; bell += 2 * radius[axis++] + 1) {
        fill_bell(blur->sigma[axis], radius[axis], bell);
        filter->radius[axis] = radius[axis];
        filter->weights[axis] = bell;
    }
    vf_status status = vf_job_separable(job, filter);
    free(weights);
    return status;
}

vf_status vf_job_float_image(vf_job *job, const vf_image *like, vf_image **out)
{
    const vf_shape *shape = vf_image_shape(like);
    return vf_job_image(job, &(vf_shape){ shape->grid, VF_F32, shape->components }, out);
}

vf_status vf_blurred_input(vf_job *job, const vf_blur *blur, vf_image **out)
{
    vf_image *in = vf_job_input(job, 0);
    if (!blur->radius[0] && !blur->radius[1] && !blur->radius[2]) {
        *out = in;
        return VF_OK;
    }
    VF_TRY(vf_job_float_image(job, in, out));
    return vf_blur_into(job, blur, in, *out);
}
