#include "filters/bias/samples.h"

#include "filters/bias/tissue_level.h"
#include "inside.cl.h"
#include "n4_voxels.cl.h"

/* Samples start 4 mm apart, within these counts along an axis, and close in until enough are used.
 */
static const double usual_distance = 4;
enum { FEWEST_ALONG = 8, MOST_ALONG = 128, ENOUGH_USED = 10000 };

/* Noise and ringing dip below 0 by far less than this share of the sum of squares. */
static const double most_negative_share = 0.05;

void vf_sliced_axes(const int64_t size[3], int axes[3])
{
    axes[0] = size[0] == 1 ? 1 : 0;
    axes[1] = size[0] == 1 ? 0 : size[2] == 1 ? 2 : 1;
    axes[2] = 3 - axes[0] - axes[1];
}

vf_program *vf_bias_voxel_program(vf_job *job)
{
    vf_image *mask = vf_job_input(job, 1);
    vf_program *program = vf_lattice_program(job);
    vf_program_define_type(program, "IN", vf_image_shape(vf_job_input(job, 0))->type);
    vf_program_define_type(program, "MASK_TYPE", mask ? vf_image_shape(mask)->type : VF_U8);
    vf_program_add(program, inside_cl);
    vf_program_add(program, n4_voxels_cl);
    return program;
}

/* The same voxels as ITK's shrinking takes. They are not yet logarithms. */
static vf_status gather(vf_job *job, vf_program *voxels, const int64_t shrink[3], vf_samples *out)
{
    vf_image *in = vf_job_input(job, 0), *mask = vf_job_input(job, 1);
    const vf_grid *grid = &vf_image_shape(in)->grid;
    int axes[3];
    int64_t size[3], first[3], step[3];
    vf_sliced_axes(grid->size, axes);
    for (int i = 0; i < 3; i++) {
        size[i] = grid->size[axes[i]];
        step[i] = CLAMP(size[i] / 2, 1, shrink[axes[i]]);
        out->size[i] = size[i] / step[i];
        first[i] = (size[i] - step[i] * (out->size[i] - 1)) / 2;
    }
    out->logs = vf_job_scratch(job, (size_t)vf_samples_count(out) * sizeof(float));
    return VF_LAUNCH(voxels, "take_samples", vf_program_workers(voxels, out->size[2]),
                     VF_IMAGE_IN(in), VF_IMAGE_IN(mask), VF_INT(mask != NULL), VF_INT3(size),
                     VF_INT3(first), VF_INT3(step), VF_INT3(out->size), VF_OUT(out->logs),
                     VF_TICKET(job));
}

static bool is_signed(const float *values, int64_t count)
{
    double negative = 0, all = 0;
    for (int64_t i = 0; i < count; i++) {
        double square = isfinite(values[i]) ? (double)values[i] * values[i] : 0;
        negative += values[i] < 0 ? square : 0;
        all += square;
    }
    return negative > most_negative_share * all;
}

static void keep_logs_above(float level, float *values, vf_samples *samples)
{
    samples->used = 0;
    samples->least = INFINITY;
    samples->greatest = -INFINITY;
    for (int64_t i = 0, count = vf_samples_count(samples); i < count; i++) {
        if (!(values[i] > level && isfinite(values[i]))) {
            values[i] = NAN;
            continue;
        }
        values[i] = logf(values[i]);
        samples->used++;
        samples->least = MIN(samples->least, values[i]);
        samples->greatest = MAX(samples->greatest, values[i]);
    }
}

static vf_status take(vf_job *job, vf_program *voxels, const int64_t shrink[3], vf_samples *out,
                      bool *has_signs)
{
    void *values = NULL;
    VF_TRY(gather(job, voxels, shrink, out));
    VF_TRY(vf_job_write(job, out->logs, &values));
    *has_signs = is_signed(values, vf_samples_count(out));
    keep_logs_above(vf_job_input(job, 1) ? 0 : vf_tissue_level(values, vf_samples_count(out)),
                    values, out);
    return VF_OK;
}

static vf_status take_enough(vf_job *job, vf_program *voxels, vf_samples *out, bool *has_signs)
{
    const vf_grid *grid = &vf_image_shape(vf_job_input(job, 0))->grid;
    int64_t shrink[3];
    for (int axis = 0; axis < 3; axis++) {
        double size = (double)grid->size[axis];
        double step = fmax(round(usual_distance / grid->spacing[axis]), ceil(size / MOST_ALONG));
        shrink[axis] = (int64_t)fmax(fmin(step, size / FEWEST_ALONG), 1);
    }
    for (;;) {
        VF_TRY(take(job, voxels, shrink, out, has_signs));
        if (out->used >= ENOUGH_USED || shrink[0] * shrink[1] * shrink[2] == 1)
            return VF_OK;
        vf_job_discard(job, out->logs);
        for (int axis = 0; axis < 3; axis++)
            shrink[axis] = vf_divide_up(shrink[axis], 2);
    }
}

vf_status vf_take_samples(vf_job *job, vf_program *voxels, const vf_numbers *shrink,
                          vf_samples *out)
{
    bool has_signs = false;
    if (shrink->count) {
        int64_t steps[3];
        for (int axis = 0; axis < 3; axis++)
            steps[axis] = (int64_t)shrink->value[MIN(axis, shrink->count - 1)];
        VF_TRY(take(job, voxels, steps, out, &has_signs));
    } else {
        VF_TRY(take_enough(job, voxels, out, &has_signs));
    }
    const char *where = vf_job_input(job, 1) ? " inside the mask" : "";
    if (has_signs)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "much of the image%s is negative, as in a CT, a phase image or z-scores, "
                       "but a bias multiplies magnitudes; give the original MR image, or a mask "
                       "that leaves those values out",
                       where);
    if (out->used == 0)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the image is blank%s: no value is finite and above 0, so it shows no bias",
                       where);
    if (out->least == out->greatest)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the image is constant%s, so it shows no bias; is it a mask?",
                       *where ? where : " apart from its background");
    return VF_OK;
}
