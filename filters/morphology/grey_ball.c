#include "filters/morphology/grey_ball.h"

#include "grey_ball.cl.h"

enum { CPU_LANES = 16, ROWS_PER_TILE = 16, MOST_GPU_WORKERS = 2048, MOST_SCRATCH_BYTES = 64 << 20 };

vf_status vf_plan_grey_steps(vf_plan *plan, const vf_lengths *radius, int steps)
{
    VF_TRY(vf_plan_ball(plan, radius, steps));
    vf_plan_scratch(plan, (steps - 1) * (double)vf_type_size(vf_plan_input(plan, 0)->type));
    return vf_plan_same(plan, NULL);
}

static vf_status step(vf_job *job, vf_image *in, bool erode, vf_image *original, vf_image *out)
{
    const vf_shape *shape = vf_image_shape(in);
    const int64_t *size = shape->grid.size;
    bool gpu = vf_job_is_gpu(job);
    vf_program *program = vf_job_program(job, gpu ? 1 : CPU_LANES);
    vf_program_define_type(program, "T", shape->type);
    vf_program_define(program, "ERODE", erode);
    vf_program_add(program, grey_ball_cl);

    int row_count = 0;
    vf_buffer *rows = vf_ball_rows(job, size[1], 1, &row_count);
    int64_t pitch = (vf_divide_up(size[0], 32) + 1) * 32;
    size_t line_bytes = 2 * pitch * vf_type_size(shape->type),
           start_bytes = row_count * sizeof(int64_t);
    int64_t tiles = vf_divide_up(size[1] * size[2], ROWS_PER_TILE);
    if (tiles > INT32_MAX / 2)
        return vf_fail(vf_job_error(job), VF_EDATA, "the image has too many rows");
    int64_t most = MIN(MOST_GPU_WORKERS, MOST_SCRATCH_BYTES / (line_bytes + start_bytes));
    vf_range workers = vf_program_workers(program, MIN(tiles, most));
    /* Each row of the ball is read once, and each widening of the line reads three values. */
    double widenings = (double)MIN(vf_plan_stated_halo(vf_job_plan(job))[0], size[0]);
    vf_program_expect_tiles(program, tiles,
                            (double)(ROWS_PER_TILE * size[0]) * (row_count + 4 * (widenings + 1)));
    return VF_LAUNCH(program, "extreme_in_ball", workers, VF_IMAGE_IN(in), VF_IMAGE_IN(original),
                     VF_IMAGE_OUT(out), VF_INT3(size), VF_IN(rows), VF_INT(row_count),
                     VF_OUT(vf_job_scratch(job, workers.groups[0] * start_bytes)),
                     VF_OUT(vf_job_scratch(job, workers.groups[0] * line_bytes)), VF_INT(pitch),
                     VF_INT(ROWS_PER_TILE), VF_TICKET(job));
}

vf_status vf_run_grey_steps(vf_job *job, bool erode_first, int steps, bool difference)
{
    vf_image *in = vf_job_input(job, 0), *between = in;
    if (steps == 2) {
        VF_TRY(vf_job_image(job, vf_image_shape(in), &between));
        VF_TRY(step(job, in, erode_first, NULL, between));
    }
    return step(job, between, steps == 2 ? !erode_first : erode_first, difference ? in : NULL,
                vf_job_output(job, 0));
}
