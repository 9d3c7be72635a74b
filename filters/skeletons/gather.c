#include "filters/skeletons/gather.h"

#include "cpu_hints.cl.h"
#include "filters/skeletons/real_type.h"
#include "filters/skeletons/spline.h"
#include "gather.cl.h"
#include "gather_points.cl.h"
#include "gather_queue.cl.h"
#include "gather_rows.cl.h"
#include "helpers.cl.h"
#include "interpolate.cl.h"
#include "interpolate_cpu.cl.h"
#include "mirror.cl.h"
#include "taps_cpu.cl.h"

enum {
    MOST_LANES = 16,
    LINE_SLACK = 64, /* for a line's margins, and so that workers share no cache line */
    PREFETCH_STEPS = 3,
};

const int64_t vf_gather_cpu_tile[3] = { 512, 16, 48 };

static const double farthest_position = 0x1p30;

/* A tile's offsets are added in fixed point, so that its positions are those of the whole. */
static vf_status to_fixed_point(vf_job *job, const vf_affine *map, const int64_t size[3],
                                int64_t rows[3][4])
{
    const int64_t *offset = vf_job_output_offset(job);
    for (int row = 0; row < 3; row++) {
        double reach = 0;
        for (int column = 0; column < 4; column++) {
            double factor = column == 3 ? 1 : (double)(offset[column] + size[column]) - 1;
            reach += fabs(map->m[row][column]) * factor;
            if (!(reach < farthest_position))
                return vf_fail(vf_job_error(job), VF_EDATA,
                               "the output lies more than 2^30 voxels from the input");
            rows[row][column] = factor > 0 ? llround(ldexp(map->m[row][column], 32)) : 0;
        }
        for (int column = 0; column < 3; column++)
            rows[row][3] += rows[row][column] * offset[column];
        rows[row][3] -= vf_job_offset(job)[row] << 32;
    }
    return VF_OK;
}

static bool blends(vf_interpolation method)
{
    return method == VF_INTERPOLATE_LINEAR || method == VF_INTERPOLATE_CUBIC;
}

/* Blending whole rows pays unless the output skips most of their voxels. */
static bool suits_rows(const vf_sampler *s)
{
    const int64_t(*rows)[4] = s->rows;
    bool x_is_apart = !rows[1][0] && !rows[2][0] && !rows[0][1] && !rows[0][2];
    bool blending_pays = s->size[0] >= MOST_LANES && llabs(rows[0][0]) >> 32 < MOST_LANES;
    return x_is_apart &&
           (s->method == VF_INTERPOLATE_NEAREST || (blends(s->method) && blending_pays));
}

static vf_program *gather_program(vf_job *job, const vf_sampler *s, bool by_rows)
{
    const vf_shape *in = vf_image_shape(s->source), *out = vf_image_shape(vf_job_output(job, 0));
    bool gpu = vf_job_is_gpu(job), wide = vf_job_device_info(job)->float_lanes >= 16;
    vf_program *program = vf_job_program(job, gpu ? 1 : wide ? 16 : 8);
    vf_program_define_type(program, "IN", in->type);
    vf_program_define_type(program, "OUT", out->type);
    vf_program_define_type(program, "REAL", s->real);
    vf_program_define_type(program, "INDEX",
                           vf_grid_voxels(&in->grid) > INT32_MAX ? VF_I64 : VF_I32);
    vf_program_define(program, "METHOD", s->method);
    vf_program_define(program, "MENDS_GAPS", s->has_gaps);
    vf_program_define(program, "LINEAR", VF_INTERPOLATE_LINEAR);
    vf_program_define(program, "NEAREST", VF_INTERPOLATE_NEAREST);
    vf_program_define(program, "CUBIC", VF_INTERPOLATE_CUBIC);
    vf_program_define(program, "LABEL", VF_INTERPOLATE_LABEL);
    vf_program_expect_steps(program, (double)vf_shape_values(out) *
                                         (s->method == VF_INTERPOLATE_CUBIC ? 128 : 16));
    vf_program_add(program, helpers_cl);
    vf_program_add(program, mirror_cl);
    vf_program_add(program, interpolate_cl);
    vf_program_add(program, gather_cl);
    if (gpu)
        return program;
    vf_program_add(program, cpu_hints_cl);
    vf_program_add(program, taps_cpu_cl);
    if (!by_rows) {
        vf_program_add(program, interpolate_cpu_cl);
        vf_program_add(program, gather_queue_cl);
    }
    return program;
}

/* From a voxel of the input to the one read a few slices of the output later, or rows in 2D. */
static int32_t prefetch_offset(const vf_affine *map, const int64_t in_size[3],
                               const int64_t size[3])
{
    double offset = 0;
    for (int axis = 2; axis >= 0; axis--)
        offset = offset * (double)in_size[axis] +
                 round(PREFETCH_STEPS * map->m[axis][size[2] > 1 ? 2 : 1]);
    return fabs(offset) < INT32_MAX ? (int32_t)offset : 0;
}

vf_status vf_sampler_prepare(vf_job *job, vf_sampler *s)
{
    const vf_gather *gather = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0);
    const int64_t *in_size = vf_image_shape(in)->grid.size;
    const int64_t *size = vf_image_shape(vf_job_output(job, 0))->grid.size;
    *s = (vf_sampler){ in, gather->used.interpolation, gather->used.outside, VF_F32 };
    VF_TRY(to_fixed_point(job, &gather->map, size, s->rows));
    for (int axis = 0; axis < 3; axis++)
        s->size[axis] = (int32_t)in_size[axis];
    s->size[3] = prefetch_offset(&gather->map, in_size, size);
    if (blends(s->method))
        VF_TRY(vf_job_real_type(job, in, &s->real));
    return s->method == VF_INTERPOLATE_CUBIC
               ? vf_spline_coefficients(job, in, s->real, &s->source, &s->has_gaps)
               : VF_OK;
}

vf_program *vf_sampler_program(vf_job *job, const vf_sampler *s)
{
    return gather_program(job, s, false);
}

vf_status vf_run_affine_gather(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const vf_gather *gather = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(out);
    const int64_t *size = shape->grid.size;
    vf_sampler s;
    VF_TRY(vf_sampler_prepare(job, &s));

    bool gpu = vf_job_is_gpu(job);
    const int64_t *extent = gpu ? (int64_t[]){ 32, 8, 16 } : vf_gather_cpu_tile;
    bool by_rows = !gpu && suits_rows(&s);
    vf_program *program = gather_program(job, &s, by_rows);
    if (!gpu) {
        vf_program_define(program, "TILE_WIDTH", extent[0]);
        vf_program_define(program, "LINE_SLACK", LINE_SLACK);
        vf_program_add(program, by_rows ? gather_rows_cl : gather_points_cl);
    }
    vf_range workers = vf_program_workers(program, vf_tile_count(size, extent));
    size_t line_bytes = ((size_t)s.size[0] + LINE_SLACK) * sizeof(double);
    vf_buffer *lines = by_rows ? vf_job_scratch(job, workers.groups[0] * line_bytes) : NULL;
    int32_t bounds[3];
    for (int axis = 0; axis < 3; axis++)
        bounds[axis] = s.size[axis] + gather->takes_far_face[axis];
    VF_TRY(VF_LAUNCH(program, "gather", workers, VF_IMAGE_IN(s.source), VF_IMAGE_IN(in),
                     VF_IMAGE_OUT(out), VF_BYTES(s.size, sizeof s.size), VF_INT3(bounds),
                     VF_INT3(size), VF_INT3(extent), VF_BYTES(s.rows[0], sizeof s.rows[0]),
                     VF_BYTES(s.rows[1], sizeof s.rows[1]), VF_BYTES(s.rows[2], sizeof s.rows[2]),
                     VF_TYPED(shape->type, s.outside), VF_TICKET(job), VF_OUT(lines)));
    if (s.source != in)
        vf_job_discard_image(job, s.source);
    return VF_OK;
}
