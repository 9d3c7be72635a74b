#include "filters/skeletons/spline.h"

#include "filters/skeletons/separable.h"
#include "helpers.cl.h"
#include "spline.cl.h"

/* The filter spreads a gap over its whole width, so one coefficient of each width shows them all.
 */
static vf_status find_gap(vf_job *job, vf_image *coefficients, int radius, bool *has_gaps)
{
    const vf_shape *shape = vf_image_shape(coefficients);
    int64_t points[3];
    for (int axis = 0; axis < 3; axis++)
        points[axis] = vf_divide_up(shape->grid.size[axis], 2 * radius + 1);
    vf_program *program = vf_job_own_program(job, 1);
    vf_program_define_type(program, "REAL", shape->type);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, spline_cl);
    const int32_t *found = NULL;
    vf_buffer *flag = vf_job_zeros(job, sizeof *found);
    VF_TRY(VF_LAUNCH(program, "find_gap",
                     vf_program_spans(program, points[0] * points[1] * points[2]),
                     VF_IMAGE_IN(coefficients), VF_INT3(shape->grid.size),
                     VF_INT(shape->components), VF_INT3(points), VF_INT(radius), VF_INOUT(flag)));
    VF_TRY(vf_job_read(job, flag, (const void **)&found));
    *has_gaps = *found;
    return VF_OK;
}

/* The exact filter is recursive, but its response dies so fast that a short one equals it. */
vf_status vf_spline_coefficients(vf_job *job, vf_image *in, vf_type real, vf_image **out,
                                 bool *has_gaps)
{
    vf_shape shape = *vf_image_shape(in);
    shape.type = real;
    int radius = vf_spline_radius(real);
    double weights[2 * VF_LONGEST_SPLINE_RADIUS + 1];
    for (int d = -radius; d <= radius; d++)
        weights[radius + d] = sqrt(3) * pow(sqrt(3) - 2, abs(d));
    /* The last taps stand for all beyond them too, so that the weights add up to 1. */
    int last = 2 * radius;
    weights[last] = weights[0] /= 3 - sqrt(3);
    VF_TRY(vf_job_image(job, &shape, out));
    vf_separable *filter = VF_SEPARABLE(.in = in, .out = *out, .edge = VF_EDGE_MIRROR);
    for (int axis = 0; axis < 3; axis++) {
        filter->radius[axis] = radius;
        filter->weights[axis] = shape.grid.size[axis] > 1 ? weights : NULL;
    }
    VF_TRY(vf_job_separable(job, filter));

    /* Kernels that mind gaps are slower even where there are none, so few images get them. */
    *has_gaps = false;
    if (vf_type_is_float(vf_image_shape(in)->type))
        VF_TRY(find_gap(job, *out, radius, has_gaps));
    return *has_gaps ? vf_separable_around_gaps(job, filter) : VF_OK;
}
