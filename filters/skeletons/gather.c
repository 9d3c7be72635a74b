#include "filters/skeletons/gather.h"

#include "core/base/sized.h"
#include "cpu_hints.cl.h"
#include "filters/skeletons/operands.h"
#include "filters/skeletons/real_type.h"
#include "filters/skeletons/spline.h"
#include "gather.cl.h"
#include "gather_field.cl.h"
#include "gather_points.cl.h"
#include "gather_queue.cl.h"
#include "gather_rows.cl.h"
#include "helpers.cl.h"
#include "interpolate.cl.h"
#include "interpolate_cpu.cl.h"
#include "mirror.cl.h"
#include "taps_cpu.cl.h"
#include "weaving.cl.h"

enum {
    MOST_LANES = 16,
    LINE_SLACK = 64, /* for a line's margins, and so that workers share no cache line */
    PREFETCH_STEPS = 3,
};

typedef struct sampler {
    vf_image *in, *out;
    vf_image *source; /* the input, or its spline coefficients */
    vf_interpolation method;
    double outside;
    vf_type real;
    bool has_gaps;      /* a spline's input holds NaN or infinity */
    int32_t size[4];    /* of the source, and then how many values ahead a CPU prefetches */
    int64_t rows[3][4]; /* the map in fixed point */
} sampler;

/* The tile of the output in which a CPU's worker finds most of the input in its cache. */
static const int64_t cpu_tile[3] = { 512, 16, 48 };

static const double farthest_position = 0x1p30;

/* A tile's offsets are added in fixed point, so that its positions are those of the whole. */
static vf_status to_fixed_point(vf_job *job, const vf_affine *map, const int64_t size[3],
                                bool is_tile, int64_t rows[3][4])
{
    static const int64_t none[3];
    const int64_t *offset = is_tile ? vf_job_output_offset(job) : none;
    const int64_t *in_offset = is_tile ? vf_job_offset(job) : none;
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
        rows[row][3] -= in_offset[row] << 32;
    }
    return VF_OK;
}

static bool blends(vf_interpolation method)
{
    return method == VF_INTERPOLATE_LINEAR || method == VF_INTERPOLATE_CUBIC;
}

/* Blending whole rows pays unless the output skips most of their voxels. */
static bool suits_rows(const sampler *s)
{
    const int64_t(*rows)[4] = s->rows;
    bool x_is_apart = !rows[1][0] && !rows[2][0] && !rows[0][1] && !rows[0][2];
    bool blending_pays = s->size[0] >= MOST_LANES && llabs(rows[0][0]) >> 32 < MOST_LANES;
    if (s->has_gaps && vf_image_shape(s->in)->components > 1)
        return false;
    return x_is_apart &&
           (s->method == VF_INTERPOLATE_NEAREST || (blends(s->method) && blending_pays));
}

static vf_program *gather_program(vf_job *job, const sampler *s, bool by_rows)
{
    const vf_shape *in = vf_image_shape(s->source), *out = vf_image_shape(s->out);
    bool gpu = vf_job_is_gpu(job), wide = vf_job_device_info(job)->float_lanes >= 16;
    vf_program *program = vf_job_own_program(job, gpu ? 1 : wide ? 16 : 8);
    vf_program_define_type(program, "IN", in->type);
    vf_program_define_type(program, "OUT", out->type);
    vf_program_define_type(program, "REAL", s->real);
    vf_program_define_type(program, "INDEX", vf_shape_values(in) > INT32_MAX ? VF_I64 : VF_I32);
    vf_program_define(program, "IN_COMPONENTS", in->components);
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
    vf_program_add(program, weaving_cl);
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

/* From a value of the input to the one read a few slices of the output later, or rows in 2D. */
static int32_t prefetch_offset(const vf_affine *map, const vf_shape *in, const int64_t size[3])
{
    double offset = 0;
    for (int axis = 2; axis >= 0; axis--)
        offset = offset * (double)in->grid.size[axis] +
                 round(PREFETCH_STEPS * map->m[axis][size[2] > 1 ? 2 : 1]);
    offset *= in->components;
    return fabs(offset) < INT32_MAX ? (int32_t)offset : 0;
}

/* The sampler has its images, its method and `outside` already. */
static vf_status complete_sampler(vf_job *job, const vf_affine *map, bool is_tile, sampler *s)
{
    const vf_shape *in = vf_image_shape(s->in);
    const int64_t *size = vf_image_shape(s->out)->grid.size;
    VF_TRY(to_fixed_point(job, map, size, is_tile, s->rows));
    for (int axis = 0; axis < 3; axis++)
        s->size[axis] = (int32_t)in->grid.size[axis];
    s->size[3] = prefetch_offset(map, in, size);
    s->source = s->in;
    s->real = VF_F32;
    if (blends(s->method))
        VF_TRY(vf_job_real_type(job, s->in, &s->real));
    return s->method == VF_INTERPOLATE_CUBIC
               ? vf_spline_coefficients(job, s->in, s->real, &s->source, &s->has_gaps)
               : VF_OK;
}

static vf_status sampler_of_plan(vf_job *job, sampler *s)
{
    const vf_gather *gather = vf_plan_state(vf_job_plan(job));
    *s = (sampler){ vf_job_input(job, 0), vf_job_output(job, 0),
                    .method = gather->used.interpolation, .outside = gather->used.outside };
    return complete_sampler(job, &gather->map, true, s);
}

static void discard_coefficients(vf_job *job, const sampler *s)
{
    if (s->source != s->in)
        vf_job_discard_image(job, s->source);
}

static vf_status gather_by_map(vf_job *job, const sampler *s, const bool takes_far_face[3])
{
    const vf_shape *shape = vf_image_shape(s->out);
    const int64_t *size = shape->grid.size;
    bool gpu = vf_job_is_gpu(job);
    const int64_t *extent = gpu ? (int64_t[]){ 32, 8, 16 } : cpu_tile;
    bool by_rows = !gpu && suits_rows(s);
    vf_program *program = gather_program(job, s, by_rows);
    if (!gpu) {
        vf_program_define(program, "TILE_WIDTH", extent[0]);
        vf_program_define(program, "LINE_SLACK", LINE_SLACK);
        vf_program_add(program, by_rows ? gather_rows_cl : gather_points_cl);
    }
    vf_range workers = vf_program_workers(program, vf_tile_count(size, extent));
    size_t line_bytes = ((size_t)s->size[0] + LINE_SLACK) * shape->components * sizeof(double);
    vf_buffer *lines = by_rows ? vf_job_scratch(job, workers.groups[0] * line_bytes) : NULL;
    int32_t bounds[3];
    for (int axis = 0; axis < 3; axis++)
        bounds[axis] = s->size[axis] + takes_far_face[axis];
    VF_TRY(VF_LAUNCH(program, "gather", workers, VF_IMAGE_IN(s->source), VF_IMAGE_IN(s->in),
                     VF_IMAGE_OUT(s->out), VF_BYTES(s->size, sizeof s->size), VF_INT3(bounds),
                     VF_INT3(size), VF_INT3(extent), VF_BYTES(s->rows[0], sizeof s->rows[0]),
                     VF_BYTES(s->rows[1], sizeof s->rows[1]),
                     VF_BYTES(s->rows[2], sizeof s->rows[2]), VF_TYPED(shape->type, s->outside),
                     VF_TICKET(job), VF_OUT(lines)));
    discard_coefficients(job, s);
    return VF_OK;
}

vf_status vf_run_affine_gather(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const vf_gather *gather = vf_plan_state(vf_job_plan(job));
    sampler s;
    VF_TRY(sampler_of_plan(job, &s));
    return gather_by_map(job, &s, gather->takes_far_face);
}

static vf_status gather_by_field(vf_job *job, const sampler *s, vf_image *field,
                                 const double *field_to_voxels)
{
    vf_affine to_world = vf_grid_index_to_world(&vf_image_shape(s->in)->grid);
    vf_affine to_index = vf_affine_invert(&to_world);
    float to_voxels[16] = { 0 };
    for (int i = 0; i < 9; i++)
        to_voxels[i] = (float)(field_to_voxels ? field_to_voxels[i] : to_index.m[i / 3][i % 3]);

    const vf_shape *shape = vf_image_shape(s->out);
    const int64_t *size = shape->grid.size,
                  *extent = vf_job_is_gpu(job) ? (int64_t[]){ 32, 8, 8 } : cpu_tile;
    vf_program *program = gather_program(job, s, false);
    vf_program_define_type(program, "FIELD", vf_image_shape(field)->type);
    vf_program_define(program, "COMPONENTS", vf_image_shape(field)->components);
    vf_program_add(program, gather_field_cl);
    VF_TRY(VF_LAUNCH(program, "warp", vf_program_workers(program, vf_tile_count(size, extent)),
                     VF_IMAGE_IN(s->source), VF_IMAGE_IN(s->in), VF_IMAGE_IN(field),
                     VF_IMAGE_OUT(s->out), VF_BYTES(s->size, sizeof s->size), VF_INT3(size),
                     VF_INT3(extent), VF_BYTES(s->rows[0], sizeof s->rows[0]),
                     VF_BYTES(s->rows[1], sizeof s->rows[1]),
                     VF_BYTES(s->rows[2], sizeof s->rows[2]), VF_BYTES(to_voxels, sizeof to_voxels),
                     VF_TYPED(shape->type, s->outside), VF_TICKET(job)));
    discard_coefficients(job, s);
    return VF_OK;
}

vf_status vf_run_field_gather(vf_job *job, vf_image *field, const double field_to_voxels[9])
{
    sampler s;
    VF_TRY(sampler_of_plan(job, &s));
    return gather_by_field(job, &s, field, field_to_voxels);
}

static vf_status check_gathering(vf_job *job, const vf_gathering *g)
{
    vf_error **err = vf_job_error(job);
    const vf_shape *in = g->in ? vf_image_shape(g->in) : NULL;
    const vf_shape *out = g->out ? vf_image_shape(g->out) : NULL;
    if (!in || !out || g->in == g->out || in->type != out->type ||
        in->components != out->components)
        return vf_fail(err, VF_EDATA, "a gather needs two images of one type and components");
    if ((unsigned)g->interpolation > VF_INTERPOLATE_LABEL)
        return vf_fail(err, VF_EUSAGE, "a gather needs a vf_interpolation");
    int axes = g->field ? vf_image_shape(g->field)->components : 0;
    if (g->field &&
        (g->field == g->out || !vf_have_one_size(g->field, g->out) || axes < 2 || axes > 3))
        return vf_fail(err, VF_EDATA,
                       "a gather's field must be another image of its output's size, with 2 or 3 "
                       "components");
    return VF_OK;
}

vf_status vf_job_gather(vf_job *job, const vf_gathering *gathering)
{
    vf_gathering g;
    VF_TRY(vf_sized_copy(&g, sizeof g, gathering, "VF_GATHERING", vf_job_error(job)));
    VF_TRY(check_gathering(job, &g));
    const vf_shape *in = vf_image_shape(g.in);
    if (g.interpolation == VF_INTERPOLATE_AUTO)
        g.interpolation = in->labels ? VF_INTERPOLATE_LABEL : VF_INTERPOLATE_LINEAR;
    vf_affine map = g.map ? *g.map : vf_index_map(&vf_image_shape(g.out)->grid, &in->grid);
    sampler s = { g.in, g.out, .method = g.interpolation, .outside = g.outside };
    VF_TRY(complete_sampler(job, &map, false, &s));
    return g.field ? gather_by_field(job, &s, g.field, g.field_to_voxels)
                   : gather_by_map(job, &s, (bool[3]){ false });
}
