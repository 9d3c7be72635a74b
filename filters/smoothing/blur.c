#include "filters/smoothing/blur.h"

#include "filters/skeletons/separable.h"
#include "filters/skeletons/shear.h"

vf_status vf_plan_blur(vf_plan *plan, const vf_lengths *sigma, vf_blur *blur)
{
    VF_TRY(vf_plan_round_lengths(plan, "sigma", sigma, blur->sigma));
    /* Four sigmas hold all but 0.01% of the weight. */
    for (int axis = 0; axis < 3; axis++)
        blur->radius[axis] = (int64_t)fmin(4 * blur->sigma[axis] + 0.5, VF_WIDEST_TAP_RADIUS);
    vf_plan_warn_if_no_voxel(plan, "sigma", sigma, blur->radius);
    return VF_OK;
}

static double *bell(double sigma, int64_t radius)
{
    double *weights = g_new(double, 2 * radius + 1), total = 0;
    for (int64_t d = -radius; d <= radius; d++)
        total += weights[radius + d] = d ? exp(-0.5 * (double)(d * d) / (sigma * sigma)) : 1;
    for (int64_t i = 0; i <= 2 * radius; i++)
        weights[i] /= total;
    return weights;
}

vf_status vf_blur_into(vf_job *job, const vf_blur *blur, vf_image *in, vf_image *out)
{
    g_autoptr(GPtrArray) weights = g_ptr_array_new_with_free_func(g_free);
    vf_taps taps[3];
    for (int axis = 0; axis < 3; axis++) {
        g_ptr_array_add(weights, bell(blur->sigma[axis], blur->radius[axis]));
        taps[axis] = (vf_taps){ blur->radius[axis], weights->pdata[axis] };
    }
    return vf_separable(job, in, taps, VF_EDGE_NEAREST, out);
}

vf_status vf_job_float_image(vf_job *job, const vf_image *like, vf_image **out)
{
    return vf_job_image(job, &(vf_shape){ vf_image_shape(like)->grid, VF_F32, 1 }, out);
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
