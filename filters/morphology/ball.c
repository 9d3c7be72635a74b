/* Eroding is dilating the background, which also keeps the image's border from eroding. */
#include "filters/morphology/ball.h"

#include "ball.cl.h"
#include "ball_sweep.cl.h"
#include "filters/skeletons/distance_map.h"
#include "filters/skeletons/lanes.h"
#include "filters/skeletons/shear.h"

#include <stdlib.h>
#include <string.h>

/* Past either limit, going by distances is faster, or the only way. */
enum { WIDEST_ON_BITS = 32, MOST_GPU_ROWS_ON_BITS = 700, MOST_CPU_ROWS_ON_BITS = 1000 };

enum { CPU_SWEEP_WIDTH = 512, GPU_SWEEP_WIDTH = 256 };

enum { WHOLE_BALL = -1 };

static const double just_beyond_ball = 1.01; /* in radii */

const vf_param vf_ball_params[] = {
    VF_BALL_RADIUS_PARAM(struct vf_ball_args),
    { 0 },
};

struct row {
    int32_t dy, dz, offset, width;
};

vf_status vf_plan_ball(vf_plan *plan, const vf_lengths *radius, int steps)
{
    vf_ball *ball = vf_plan_new_state(plan, sizeof *ball);
    VF_TRY(vf_plan_round_lengths(plan, "radius", radius, ball->radius));
    for (int axis = 0; axis < 3; axis++) {
        ball->radius[axis] *= 1 + VF_LENGTH_SLACK;
        ball->reach[axis] =
            (int64_t)fmin(ball->radius[axis], (double)vf_plan_input(plan, 0)->grid.size[axis] - 1);
    }
    vf_plan_warn_if_no_voxel(plan, "radius", radius, ball->reach);
    vf_plan_halo(plan, (int64_t[]){ steps * ball->reach[0], steps * ball->reach[1],
                                    steps * ball->reach[2] });
    return VF_OK;
}

int64_t vf_ball_half_width(const vf_ball *ball, int64_t dy, int64_t dz)
{
    double y = dy ? (double)dy / ball->radius[1] : 0, z = dz ? (double)dz / ball->radius[2] : 0;
    double left = 1 - y * y - z * z;
    return left < 0 ? -1 : (int64_t)fmin(ball->radius[0] * sqrt(left), (double)ball->reach[0]);
}

static bool suits_bits(const vf_ball *ball, bool gpu)
{
    double rows = G_PI / 4 * (double)(2 * ball->reach[1] + 1) * (double)(2 * ball->reach[2] + 1);
    return ball->reach[0] <= WIDEST_ON_BITS &&
           rows <= (gpu ? MOST_GPU_ROWS_ON_BITS : MOST_CPU_ROWS_ON_BITS);
}

/* The device is not known yet, and a GPU is the first to go by distances. */
double vf_ball_scratch(const vf_ball *ball)
{
    return suits_bits(ball, true) ? 0.25 : VF_DISTANCE_MAP_SCRATCH + 4;
}

bool vf_ball_suits_bits(vf_job *job)
{
    return suits_bits(vf_plan_state(vf_job_plan(job)), vf_job_is_gpu(job));
}

static int widest_first(const void *a, const void *b)
{
    return ((const struct row *)b)->width - ((const struct row *)a)->width;
}

/* As vf_ball_half_width, for the whole ball or for what vf_dilate_edges takes of it. */
static int64_t width_of_part(const vf_ball *ball, int edge_axis, int64_t dy, int64_t dz)
{
    if (edge_axis == 1)
        return llabs(dy) < ball->reach[1] && vf_ball_half_width(ball, llabs(dy) + 1, dz) >= 0 ? 0
                                                                                              : -1;
    if (edge_axis == 2)
        return dy == 0 && llabs(dz) < ball->reach[2] ? 0 : -1;
    return vf_ball_half_width(ball, dy, dz) - (edge_axis == 0);
}

static vf_buffer *rows_of_part(vf_job *job, int edge_axis, int64_t height, int64_t row_words,
                               int *count)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    g_autoptr(GArray) table = g_array_sized_new(TRUE, FALSE, sizeof(struct row), 1);
    for (int64_t dz = -ball->reach[2]; dz <= ball->reach[2]; dz++) {
        for (int64_t dy = -ball->reach[1]; dy <= ball->reach[1]; dy++) {
            struct row row = { dy, dz, (dz * height + dy) * row_words,
                               width_of_part(ball, edge_axis, dy, dz) };
            if (row.width >= 0)
                g_array_append_val(table, row);
        }
    }
    g_array_sort(table, widest_first);
    struct row *rows = (void *)table->data;
    for (guint i = 0; i < table->len; i++)
        rows[i].width -= rows[i + 1].width;
    *count = (int)table->len;
    return vf_job_copy(job, rows, (table->len + 1) * sizeof *rows);
}

vf_buffer *vf_ball_rows(vf_job *job, int64_t height, int64_t row_words, int *count)
{
    return rows_of_part(job, WHOLE_BALL, height, row_words, count);
}

static vf_status dilate_on_bits(vf_job *job, const vf_bits *bits, int edge_axis, bool invert,
                                vf_bits *out)
{
    int row_count = 0;
    vf_buffer *rows = rows_of_part(job, edge_axis, bits->size[1], bits->row_words, &row_count);
    int lanes = vf_job_is_gpu(job) ? 1 : 16;
    vf_program *program = vf_lanes_program(job, lanes);
    vf_program_add(program, ball_cl);
    vf_program_expect_steps(program, (double)bits->word_count * 3 * row_count);
    vf_bits grown = vf_bits_like(job, bits);
    VF_TRY(VF_LAUNCH(program, "dilate", vf_program_spans(program, bits->word_count * lanes),
                     VF_IN(bits->words), VF_OUT(grown.words), VF_BITS_LAYOUT(bits), VF_IN(rows),
                     VF_INT(row_count), VF_INT(-invert)));
    *out = grown;
    return VF_OK;
}

/* The last axis needs no distances, only their limit, so this costs less than a distance map. */
static vf_status dilate_by_distance(vf_job *job, const vf_bits *bits, bool invert, vf_image *out)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    const vf_grid *grid = &vf_image_shape(out)->grid;
    int last_axis = grid->size[2] > 1 ? 2 : 1;
    double step[3] = { 1 / ball->radius[0], 1 / ball->radius[1], 1 / ball->radius[2] };
    step[last_axis] = INFINITY;
    vf_image *radii = NULL;
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_F32, 1 }, &radii));
    VF_TRY(vf_distance_map(job, bits, step, just_beyond_ball, radii));

    bool gpu = vf_job_is_gpu(job);
    int64_t layers = grid->size[last_axis], width = vf_grid_voxels(grid) / layers;
    int64_t tile_width = gpu ? GPU_SWEEP_WIDTH : CPU_SWEEP_WIDTH;
    vf_program *program = vf_lanes_program(job, gpu ? 1 : 16);
    vf_program_define(program, "TILE_WIDTH", tile_width);
    vf_program_add(program, ball_sweep_cl);
    VF_TRY(VF_LAUNCH(
        program, "sweep_layers", vf_program_workers(program, vf_divide_up(width, tile_width)),
        VF_INOUT(vf_image_buffer(radii)), VF_IMAGE_OUT(out), VF_LONG(width), VF_INT(layers),
        VF_FLOAT(ball->radius[last_axis]), VF_INT(invert), VF_TICKET(job)));
    vf_job_discard_image(job, radii);
    return VF_OK;
}

vf_status vf_dilate_edges(vf_job *job, vf_bits *edges, int axis)
{
    return dilate_on_bits(job, edges, axis, false, edges);
}

vf_status vf_dilate_bits(vf_job *job, const vf_bits *bits, bool invert, vf_bits *out)
{
    if (vf_ball_suits_bits(job))
        return dilate_on_bits(job, bits, WHOLE_BALL, invert, out);
    vf_shape shape = { vf_image_shape(vf_job_input(job, 0))->grid, VF_U8, 1 };
    memcpy(shape.grid.size, bits->size, sizeof bits->size);
    vf_image *grown = NULL;
    VF_TRY(vf_job_image(job, &shape, &grown));
    VF_TRY(dilate_by_distance(job, bits, false, grown));
    VF_TRY(vf_bits_pack(job, grown, invert, out));
    vf_job_discard_image(job, grown);
    return VF_OK;
}

vf_status vf_ball_steps_on_mask(vf_job *job, const vf_bits *bits, bool erode_first, int steps,
                                vf_image *out)
{
    vf_bits now = *bits;
    if (!vf_ball_suits_bits(job)) {
        VF_TRY(dilate_by_distance(job, &now, erode_first, out));
        if (steps == 1)
            return VF_OK;
        VF_TRY(vf_bits_pack(job, out, !erode_first, &now));
        return dilate_by_distance(job, &now, !erode_first, out);
    }
    for (int step = 1; step <= steps; step++) {
        vf_buffer *used = now.words;
        VF_TRY(dilate_on_bits(job, &now, WHOLE_BALL, step < steps, &now));
        vf_job_discard(job, used);
    }
    bool eroded_last = steps % 2 ? erode_first : !erode_first;
    return vf_bits_unpack(job, &now, eroded_last, out);
}
