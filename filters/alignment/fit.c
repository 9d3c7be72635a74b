#include "filters/alignment/fit.h"

#include "filters/skeletons/common.h"
#include "filters/transforms/move_points.h"

#include <voxflow/points.h>

const char *const vf_fit_model_names[] = { "rigid", "similarity", "affine", NULL };

vf_residuals vf_residuals_of(double *distances, size_t count)
{
    qsort(distances, count, sizeof *distances, vf_compare_doubles);
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += distances[i] * distances[i];
    return (vf_residuals){ count, sqrt(squares / (double)count),
                           (distances[(count - 1) / 2] + distances[count / 2]) / 2,
                           distances[count - 1] };
}

vf_status vf_fit_input_points(vf_job *job, int input, vf_xyz **out)
{
    /* Farther than any anatomy, and near enough for products of coordinates to stay finite. */
    static const double farthest = 1e12;
    const vf_table *table = vf_job_input_table(job, input);
    g_autofree double *numbers = NULL;
    VF_TRY(vf_table_points(table, &numbers, vf_job_error(job)));
    size_t rows = vf_table_row_count(table);
    g_autofree vf_xyz *points = g_new(vf_xyz, MAX(rows, 1));
    for (size_t i = 0; i < 3 * rows; i++) {
        points[i / 3].v[i % 3] = numbers[i];
        if (fabs(numbers[i]) > farthest)
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "point %zu has a coordinate of %g mm, which is no position", i / 3 + 1,
                           numbers[i]);
    }
    *out = g_steal_pointer(&points);
    return VF_OK;
}

vf_status vf_give_fit(vf_job *job, int dims, const vf_affine *motion, double rms_before,
                      vf_residuals after)
{
    vf_transform_step step = { VF_STEP_AFFINE, .inverted = true, .affine = *motion };
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_transform_new(dims, &step, 1, &transform, vf_job_error(job)));
    vf_job_set_output_value(job, VF_FIT_TRANSFORM,
                            (vf_value){ VF_TRANSFORM, .transform = transform });
    bool has_frames = vf_plan_frames(vf_job_plan(job)).count > 0;
    VF_AUTO(vf_table) quality = vf_table_new(VF_WORDS(
        "points", "rms_before_mm", "rms_mm", "median_mm", "max_mm", has_frames ? "frame" : NULL));
    vf_table_add_row(quality, (double[]){ (double)after.count, rms_before, after.rms, after.median,
                                          after.greatest, (double)vf_job_frame(job) });
    vf_job_set_output_table(job, VF_FIT_QUALITY, quality);
    return vf_move_points(job, transform);
}
