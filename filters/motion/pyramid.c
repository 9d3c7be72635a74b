#include "filters/motion/pyramid.h"

#include "filters/motion/program.h"
#include "motion_gaps.cl.h"

#include <voxflow/separable.h>

/* Variances in square voxels: of a voxel's own width, and of the cubic B-spline. */
#define VOXEL_VARIANCE (1.0 / 12)
#define SPLINE_VARIANCE (1.0 / 3)

#define SHARPEST_SIGMA 0.9      /* in voxels; with less, aliasing shows as motion */
#define SIGMAS_IN_FIELD 24.0    /* at the most blurred level */
#define SIGMAS_IN_THIN_SLAB 8.0 /* at least, so that not all of a slab is margin */
#define GREATEST_RATIO 2.2      /* between the blurs of two levels */
#define THINNED_SIGMA 1.5       /* voxels may be skipped as long as this much blur is left */

/* A grid's spacing or extent along a direction, which need not be one of its axes. */
static double length_along(const vf_grid *grid, const double direction[3], bool whole)
{
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        double share = 0;
        for (int i = 0; i < 3; i++)
            share += direction[i] * grid->direction[3 * i + axis];
        if (grid->size[axis] > 1)
            squares += pow(share * grid->spacing[axis] * (whole ? (double)grid->size[axis] : 1), 2);
    }
    return sqrt(squares);
}

static void measure(const vf_grid *grid, double *finest, double *widest)
{
    *finest = INFINITY;
    *widest = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] > 1) {
            *finest = fmin(*finest, grid->spacing[axis]);
            *widest = fmax(*widest, grid->spacing[axis] * (double)grid->size[axis]);
        }
    }
}

/* It gives the same scales whichever grid comes first. */
static void choose_scales(const vf_grid *a, const vf_grid *b, vf_motion_pyramid *pyramid)
{
    double finest[2], widest[2];
    measure(a, &finest[0], &widest[0]);
    measure(b, &finest[1], &widest[1]);
    double least = SHARPEST_SIGMA * fmax(finest[0], finest[1]);
    double span = fmax(fmin(widest[0], widest[1]) / SIGMAS_IN_FIELD / least, 1.5);
    int steps = (int)fmin(ceil(log(span) / log(GREATEST_RATIO)), VF_MOST_MOTION_LEVELS - 1);
    pyramid->count = steps + 1;
    for (int i = 0; i <= steps; i++)
        pyramid->levels[i].scale = least * pow(span, (double)i / steps);
}

/* In mm. Neither image can be sharper than the coarser one. */
static double wanted_sigma(const vf_grid *own, const vf_grid *other, int axis, double scale)
{
    const double direction[3] = { own->direction[axis], own->direction[3 + axis],
                                  own->direction[6 + axis] };
    double spacing = fmax(own->spacing[axis], length_along(other, direction, false));
    double extent =
        fmin(own->spacing[axis] * (double)own->size[axis], length_along(other, direction, true));
    return fmax(fmin(scale, extent / SIGMAS_IN_THIN_SLAB), SHARPEST_SIGMA * spacing);
}

/* What a level is blurred from. */
struct source {
    vf_image *values;
    vf_image *known;    /* NULL, or the share of each voxel that is known; `values` is times that */
    double variance[3]; /* that it has already, in square mm */
};

static vf_program *gaps_program(vf_job *job, vf_type type)
{
    vf_program *program = vf_job_own_program(job, vf_job_is_gpu(job) ? 4 : 8);
    vf_program_define_type(program, "IN", type);
    vf_program_add(program, motion_gaps_cl);
    return program;
}

static vf_status float_image(vf_job *job, const vf_grid *grid, vf_image **out)
{
    return vf_job_image(job, &(vf_shape){ *grid, VF_F32, 1 }, out);
}

static vf_status set_gaps_apart(vf_job *job, vf_program *program, struct source *source)
{
    vf_image *given = source->values;
    const vf_grid *grid = &vf_image_shape(given)->grid;
    const int32_t *has_gaps = NULL;
    vf_buffer *found = vf_job_zeros(job, sizeof *has_gaps);
    VF_TRY(float_image(job, grid, &source->values));
    VF_TRY(float_image(job, grid, &source->known));
    VF_TRY(VF_LAUNCH(program, "set_gaps_apart", vf_program_spans(program, vf_grid_voxels(grid)),
                     VF_IMAGE_IN(given), VF_IMAGE_OUT(source->values), VF_IMAGE_OUT(source->known),
                     VF_LONG(vf_grid_voxels(grid)), VF_INOUT(found)));
    VF_TRY(vf_job_read(job, found, (const void **)&has_gaps));
    if (!*has_gaps)
        vf_job_discard_image(job, VF_MOVE(source->known));
    return VF_OK;
}

/* A narrow Gaussian's samples have less than its variance, so three taps are given it exactly. */
static double *gaussian_weights(double variance, int64_t *radius)
{
    bool is_narrow = variance < 0.45;
    *radius = is_narrow ? 1 : (int64_t)ceil(3 * sqrt(variance));
    double *weights = g_new(double, 2 * *radius + 1), sum = 0;
    for (int64_t d = -*radius; d <= *radius; d++) {
        double weight =
            is_narrow ? (d ? variance / 2 : 1 - variance) : exp(-(double)(d * d) / (2 * variance));
        sum += weights[*radius + d] = weight;
    }
    for (int64_t i = 0; i <= 2 * *radius; i++)
        weights[i] /= sum;
    return weights;
}

/* Mirrored, as for the final interpolation, so that the two share a program. */
static vf_status blur(vf_job *job, vf_image *in, const double variance[3], vf_image **out)
{
    VF_TRY(float_image(job, &vf_image_shape(in)->grid, out));
    vf_separable *filter = VF_SEPARABLE(.in = in, .out = *out, .edge = VF_EDGE_MIRROR);
    g_autoptr(GPtrArray) weights = g_ptr_array_new_with_free_func(g_free);
    for (int axis = 0; axis < 3; axis++) {
        g_ptr_array_add(weights, gaussian_weights(variance[axis], &filter->radius[axis]));
        filter->weights[axis] = variance[axis] > 0 ? weights->pdata[axis] : NULL;
    }
    return vf_job_separable(job, filter);
}

static vf_status skip_voxels(vf_job *job, vf_image *in, const vf_grid *grid, const int64_t step[3],
                             vf_image **out)
{
    vf_program *program = vf_motion_program(job);
    VF_TRY(float_image(job, grid, out));
    return VF_LAUNCH(program, "skip_voxels",
                     vf_program_workers(program, grid->size[1] * grid->size[2]), VF_IMAGE_IN(in),
                     VF_INT3(vf_image_shape(in)->grid.size), VF_IMAGE_OUT(*out),
                     VF_INT3(grid->size), VF_INT3(step));
}

/* Later levels start from fewer voxels where they can, so that a wide blur costs no more. */
static vf_status thin_out(vf_job *job, const struct source *blurred, struct source *source)
{
    const vf_grid *full = &vf_image_shape(blurred->values)->grid;
    vf_grid grid = *full;
    int64_t step[3];
    for (int axis = 0; axis < 3; axis++) {
        double sigma = sqrt(blurred->variance[axis]) / grid.spacing[axis];
        step[axis] = MAX((int64_t)(sigma / THINNED_SIGMA), 1);
        grid.size[axis] = vf_divide_up(grid.size[axis], step[axis]);
        grid.spacing[axis] *= (double)step[axis];
    }
    if (vf_grid_voxels(&grid) == vf_grid_voxels(full))
        return VF_OK;
    *source = *blurred;
    VF_TRY(skip_voxels(job, blurred->values, &grid, step, &source->values));
    return blurred->known ? skip_voxels(job, blurred->known, &grid, step, &source->known) : VF_OK;
}

/* Gives the level its blur and margins, and the variance in voxels that the source lacks for it. */
static void plan_level(const vf_grid *own, const vf_grid *other, const struct source *source,
                       vf_motion_level *level, double lacking[3])
{
    const vf_grid *grid = &vf_image_shape(source->values)->grid;
    for (int axis = 0; axis < 3; axis++) {
        double spacing = grid->spacing[axis], last = (double)grid->size[axis] - 1;
        double sigma = last > 0 ? wanted_sigma(own, other, axis, level->scale) / spacing : 0;
        level->sigma[axis] = sigma;
        level->margin[axis] = fmin(sigma, last / 4 - 1);
        lacking[axis] =
            fmax(sigma * sigma - SPLINE_VARIANCE - source->variance[axis] / (spacing * spacing), 0);
    }
}

vf_status vf_motion_pyramid_make(vf_job *job, vf_image *image, const vf_grid *other,
                                 vf_motion_pyramid *out)
{
    const vf_shape *shape = vf_image_shape(image);
    choose_scales(&shape->grid, other, out);
    struct source source = { image };
    for (int axis = 0; axis < 3; axis++)
        source.variance[axis] = VOXEL_VARIANCE * pow(shape->grid.spacing[axis], 2);
    vf_program *gaps = vf_type_is_float(shape->type) ? gaps_program(job, shape->type) : NULL;
    if (gaps)
        VF_TRY(set_gaps_apart(job, gaps, &source));

    for (vf_motion_level *level = out->levels; level < out->levels + out->count; level++) {
        const vf_grid *grid = &vf_image_shape(source.values)->grid;
        double lacking[3];
        plan_level(&shape->grid, other, &source, level, lacking);
        struct source blurred = source;
        for (int axis = 0; axis < 3; axis++)
            blurred.variance[axis] += lacking[axis] * pow(grid->spacing[axis], 2);
        VF_TRY(blur(job, source.values, lacking, &blurred.values));
        if (source.known)
            VF_TRY(blur(job, source.known, lacking, &blurred.known));
        if (level + 1 < out->levels + out->count)
            VF_TRY(thin_out(job, &blurred, &source));
        level->image = blurred.values;
        if (!blurred.known)
            continue;
        VF_TRY(VF_LAUNCH(gaps, "average_known", vf_program_spans(gaps, vf_grid_voxels(grid)),
                         VF_INOUT(vf_image_buffer(blurred.values)), VF_IMAGE_IN(blurred.known),
                         VF_LONG(vf_grid_voxels(grid))));
        vf_job_discard_image(job, blurred.known);
    }
    return VF_OK;
}
