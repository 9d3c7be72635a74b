/* Eroding is dilating the background, which also keeps the image's border from eroding. */
#include "filters/morphology/ball.h"

#include "ball.cl.h"
#include "filters/skeletons/distance_map.h"

/* Past either limit, thresholding a distance map is faster, or the only way. */
enum { WIDEST_ON_BITS = 32, MOST_ROWS_ON_BITS = 1000 };

const vf_param vf_ball_params[] = {
    { VF_PARAM(LENGTHS, struct vf_ball_args, radius), .def = "1vox", .min = 0, .max = 1e6,
      .slider_max = 20, .help = "The radius of the ball" },
    { 0 },
};

struct row {
    int32_t dy, dz, offset, width;
};

vf_status vf_plan_ball(vf_plan *plan, const vf_lengths *radius, vf_ball *ball)
{
    VF_TRY(vf_plan_voxels(plan, "radius", radius, ball->radius));
    for (int axis = 0; axis < 3; axis++) {
        ball->radius[axis] *= 1 + VF_LENGTH_SLACK;
        ball->reach[axis] =
            (int64_t)fmin(ball->radius[axis], (double)vf_plan_input(plan, 0)->grid.size[axis] - 1);
    }
    vf_plan_warn_if_no_voxel(plan, "radius", radius, ball->reach);
    return VF_OK;
}

int64_t vf_ball_half_width(const vf_ball *ball, int64_t dy, int64_t dz)
{
    double y = dy ? (double)dy / ball->radius[1] : 0, z = dz ? (double)dz / ball->radius[2] : 0;
    double left = 1 - y * y - z * z;
    return left < 0 ? -1 : (int64_t)fmin(ball->radius[0] * sqrt(left), (double)ball->reach[0]);
}

static bool suits_bits(const vf_ball *ball)
{
    double rows = G_PI / 4 * (double)(2 * ball->reach[1] + 1) * (double)(2 * ball->reach[2] + 1);
    return ball->reach[0] <= WIDEST_ON_BITS && rows <= MOST_ROWS_ON_BITS;
}

vf_status vf_plan_ball_steps(vf_plan *plan, const void *args, int steps)
{
    vf_ball *ball = vf_plan_new_state(plan, sizeof *ball);
    VF_TRY(vf_plan_ball(plan, &((const struct vf_ball_args *)args)->radius, ball));
    vf_plan_halo(plan, (int64_t[]){ steps * ball->reach[0], steps * ball->reach[1],
                                    steps * ball->reach[2] });
    vf_plan_scratch(plan, suits_bits(ball) ? 0.25 : VF_DISTANCE_MAP_SCRATCH + 5);
    return vf_plan_mask(plan, args);
}

static int widest_first(const void *a, const void *b)
{
    return ((const struct row *)b)->width - ((const struct row *)a)->width;
}

static vf_status dilate_on_bits(vf_job *job, const vf_ball *ball, vf_bits *bits, bool invert)
{
    g_autoptr(GArray) table = g_array_new(TRUE, FALSE, sizeof(struct row));
    for (int64_t dz = -ball->reach[2]; dz <= ball->reach[2]; dz++) {
        for (int64_t dy = -ball->reach[1]; dy <= ball->reach[1]; dy++) {
            struct row row = { dy, dz, (dz * bits->size[1] + dy) * bits->row_words,
                               vf_ball_half_width(ball, dy, dz) };
            if (row.width >= 0)
                g_array_append_val(table, row);
        }
    }
    g_array_sort(table, widest_first);
    struct row *rows = (void *)table->data;
    for (guint i = 0; i < table->len; i++)
        rows[i].width -= rows[i + 1].width;

    int lanes = vf_job_is_gpu(job) ? 1 : 16;
    vf_program *program = vf_job_program(job, lanes);
    vf_program_add(program, ball_cl);
    vf_bits grown = vf_bits_like(job, bits);
    VF_TRY(VF_LAUNCH(program, "dilate", vf_program_spans(program, bits->word_count * lanes),
                     VF_IN(bits->words), VF_OUT(grown.words), VF_BITS_LAYOUT(bits),
                     VF_IN(vf_job_copy(job, rows, table->len * sizeof *rows)), VF_INT(table->len),
                     VF_INT(-invert)));
    vf_job_discard(job, bits->words);
    *bits = grown;
    return VF_OK;
}

static vf_status dilate_by_distance(vf_job *job, const vf_ball *ball, vf_bits *bits, bool invert)
{
    vf_shape shape = { vf_image_shape(vf_job_input(job, 0))->grid, VF_F32, 1 };
    double step[3] = { 1 / ball->radius[0], 1 / ball->radius[1], 1 / ball->radius[2] };
    vf_image *radii = NULL, *within = NULL;
    VF_TRY(vf_job_image(job, &shape, &radii));
    VF_TRY(vf_distance_map(job, bits, step, radii));
    VF_TRY(vf_job_call(job, "threshold", VF_IMAGES(radii), VF_SETTINGS({ "upper", .number = 1 }),
                       &within));
    vf_job_discard_image(job, radii);
    VF_TRY(vf_bits_pack(job, within, invert, bits));
    vf_job_discard_image(job, within);
    return VF_OK;
}

vf_status vf_run_ball_steps(vf_job *job, bool erode_first, int steps)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    vf_bits bits;
    VF_TRY(vf_bits_pack(job, vf_job_input(job, 0), erode_first, &bits));
    for (int step = 1; step <= steps; step++)
        VF_TRY((suits_bits(ball) ? dilate_on_bits : dilate_by_distance)(job, ball, &bits,
                                                                        step < steps));
    bool eroded_last = steps % 2 ? erode_first : !erode_first;
    return vf_bits_unpack(job, &bits, eroded_last, vf_job_output(job, 0));
}
