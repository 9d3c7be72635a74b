#include "filters/registration/linear/subject.h"

#include "core/base/affine.h"

enum { MOST_SURVEYED_VOXELS = 30000 };

/* Goes down by halves, so that the scales on the way serve later. */
static vf_status shrink_for_survey(vf_job *job, vf_scales *scales, vf_image **out)
{
    const vf_grid *grid = &vf_image_shape(scales->made[0].image)->grid;
    double finest = vf_mean_spacing(grid), spacing = finest;
    int64_t most = grid->size[2] == 1 ? MOST_SURVEYED_VOXELS / 4 : MOST_SURVEYED_VOXELS;
    vf_grid coarser;
    do {
        spacing *= 1.1;
        coarser = vf_coarser_grid(grid, spacing);
    } while (vf_grid_voxels(&coarser) > most);
    if (spacing > 3 * finest)
        VF_TRY(vf_scale_at(job, scales, 2 * finest, false, out));
    return vf_scale_at(job, scales, spacing, false, out);
}

/* The length of the steps to each voxel's neighbours, without what rounding alone would give. */
static void find_steps(const float *values, const int64_t size[3], float *steps)
{
    const int64_t apart[3] = { 1, size[0], size[0] * size[1] };
    int64_t at = 0, place[3];
    for (place[2] = 0; place[2] < size[2]; place[2]++)
        for (place[1] = 0; place[1] < size[1]; place[1]++)
            for (place[0] = 0; place[0] < size[0]; place[0]++, at++) {
                double squares = 0, here = values[at];
                for (int axis = 0; axis < 3; axis++) {
                    double down = place[axis] ? values[at - apart[axis]] - here : 0;
                    double up = place[axis] + 1 < size[axis] ? values[at + apart[axis]] - here : 0;
                    squares += (isnan(down) ? 0 : down * down) + (isnan(up) ? 0 : up * up);
                }
                steps[at] = squares > 1e-11 * here * here ? (float)sqrt(squares / 2) : 0;
            }
}

/* Weighted by the steps' roots, so that neither a wide background nor a hot spot sets it. */
static double typical_step(const float *steps, const float *shares, int64_t count)
{
    double sum = 0, roots = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += shares[i] * steps[i];
        roots += shares[i] * sqrtf(steps[i]);
    }
    return roots > 0 ? sum * sum / (roots * roots) : 0;
}

/* At right angles even if the grid is sheared. */
static vf_affine axes_of(const vf_grid *grid)
{
    vf_affine axes = { 0 };
    for (int k = 0; k < 3; k++) {
        double v[3] = { grid->direction[k], grid->direction[3 + k], grid->direction[6 + k] };
        for (int earlier = 0; earlier < k; earlier++) {
            double along = 0;
            for (int i = 0; i < 3; i++)
                along += v[i] * axes.m[i][earlier];
            for (int i = 0; i < 3; i++)
                v[i] -= along * axes.m[i][earlier];
        }
        for (int i = 0; i < 3; i++)
            axes.m[i][k] = v[i] / sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    }
    return axes;
}

static void find_moments(vf_subject *s, const float *weights)
{
    const vf_grid *grid = &s->survey;
    double total = 0, sums[3] = { 0 }, squares[3] = { 0 }, centre[3], product = 1;
    int64_t place[3];
    for (place[2] = 0; place[2] < grid->size[2]; place[2]++)
        for (place[1] = 0; place[1] < grid->size[1]; place[1]++)
            for (place[0] = 0; place[0] < grid->size[0]; place[0]++, weights++) {
                total += *weights;
                for (int axis = 0; axis < 3; axis++) {
                    sums[axis] += *weights * (double)place[axis];
                    squares[axis] += *weights * (double)(place[axis] * place[axis]);
                }
            }
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = sums[axis] / total;
    for (int axis = 0; axis < vf_subject_axes(s); axis++) {
        double variance = squares[axis] / total - centre[axis] * centre[axis] + 1.0 / 12;
        s->spread[axis] = sqrt(variance) * grid->spacing[axis];
        product *= s->spread[axis];
    }
    s->size = sqrt(12) * pow(product, 1.0 / vf_subject_axes(s));
    vf_affine to_world = vf_grid_index_to_world(grid);
    double world[3];
    vf_affine_apply(&to_world, centre, world);
    s->frame = axes_of(grid);
    for (int i = 0; i < 3; i++)
        s->frame.m[i][3] = world[i];
}

static void find_range(vf_subject *s, const float *values, const float *weights, int64_t count)
{
    /* The survey is blurred, so finer scales reach farther than it. */
    static const double deviations = 3;
    double total = 0, sum = 0, squares = 0, least = INFINITY, most = -INFINITY;
    for (int64_t i = 0; i < count; i++)
        if (weights[i] > 0) {
            total += weights[i];
            sum += (double)weights[i] * values[i];
            least = MIN(least, values[i]);
            most = MAX(most, values[i]);
        }
    double mean = sum / total;
    for (int64_t i = 0; i < count; i++)
        squares += weights[i] > 0 ? weights[i] * (values[i] - mean) * (values[i] - mean) : 0;
    double reach = deviations * sqrt(squares / total);
    s->low = fmax(mean - reach, least - s->contrast / 4);
    s->high = fmin(mean + reach, most + s->contrast / 4);
}

/* The share of each surveyed voxel that lies in the mask. */
static vf_status survey_mask(vf_job *job, vf_image *mask, int64_t count, float *shares)
{
    vf_scales scales = { 1, { { mask } } };
    vf_image *small = NULL;
    const void *voxels = NULL;
    if (mask) {
        VF_TRY(shrink_for_survey(job, &scales, &small));
        VF_TRY(vf_job_read(job, vf_image_buffer(small), &voxels));
    }
    for (int64_t i = 0; i < count; i++)
        shares[i] = mask ? (float)vf_type_load(vf_image_shape(small)->type, voxels, (size_t)i) : 1;
    return VF_OK;
}

vf_status vf_survey_subject(vf_job *job, vf_image *image, vf_image *mask, const char *name,
                            vf_subject *out)
{
    /* A step of this share of the typical one counts as half a voxel of structure. */
    const double faint = 0.15;
    *out = (vf_subject){ { 1, { { image } } }, mask };
    vf_image *small = NULL;
    const void *values = NULL;
    void *memory = NULL;
    VF_TRY(shrink_for_survey(job, &out->scales, &small));
    VF_TRY(vf_job_read(job, vf_image_buffer(small), &values));
    out->survey = vf_image_shape(small)->grid;
    int64_t count = vf_grid_voxels(&out->survey);
    VF_TRY(vf_job_write(job, vf_job_scratch(job, (size_t)count * sizeof(float)), &memory));
    float *weights = memory;
    g_autofree float *steps = g_new(float, count);
    find_steps(values, out->survey.size, steps);
    VF_TRY(survey_mask(job, mask, count, weights));
    out->contrast = typical_step(steps, weights, count);
    if (!(out->contrast > 0))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the %s image is blank or constant%s, so there is nothing to align", name,
                       mask ? " within its mask, or the mask is empty" : "");
    for (int64_t i = 0; i < count; i++) {
        double ratio = steps[i] / (faint * out->contrast);
        weights[i] *= (float)(ratio * ratio / (ratio * ratio + 1));
    }
    find_moments(out, weights);
    find_range(out, values, weights, count);
    for (int64_t i = 1; i < count; i++)
        weights[i] += weights[i - 1];
    out->running_total = weights;
    return VF_OK;
}

void vf_borrow_structure(vf_subject *subject, const vf_subject *other, const vf_affine *map)
{
    vf_affine to_other = vf_grid_index_to_world(&other->survey);
    vf_affine to_world = vf_affine_then(&to_other, map);
    subject->survey = other->survey;
    subject->running_total = other->running_total;
    vf_grid_place(&subject->survey, &to_world);
}

static double fraction(double value)
{
    return value - floor(value);
}

void vf_scatter_points(const vf_subject *subject, int count, double (*points)[3])
{
    /* Multiples of these fill a cube evenly. */
    static const double strides[3] = { 0.8191725134, 0.6710436067, 0.5497004779 };
    const int64_t *size = subject->survey.size;
    int64_t last = vf_grid_voxels(&subject->survey) - 1;
    vf_affine to_world = vf_grid_index_to_world(&subject->survey);
    vf_affine from_world = vf_affine_invert(&subject->frame);
    vf_affine to_frame = vf_affine_then(&to_world, &from_world);
    int64_t at = 0;
    for (int i = 0; i < count; i++) {
        double wanted = (i + fraction(0.5 + i * 0.6180339887)) / count;
        while (at < last && subject->running_total[at] <= wanted * subject->running_total[last])
            at++;
        int64_t voxel[3] = { at % size[0], at / size[0] % size[1], at / size[0] / size[1] };
        double index[3];
        for (int axis = 0; axis < 3; axis++) {
            double moved = (double)voxel[axis] + fraction(i * strides[axis]) - 0.5;
            index[axis] = CLAMP(moved, 0, (double)size[axis] - 1);
        }
        vf_affine_apply(&to_frame, index, points[i]);
    }
}
