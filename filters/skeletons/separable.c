#include "filters/skeletons/separable.h"

#include "core/base/sized.h"
#include "cpu_hints.cl.h"
#include "filters/skeletons/common.h"
#include "filters/skeletons/operands.h"
#include "helpers.cl.h"
#include "mirror.cl.h"
#include "separable.cl.h"
#include "separable_cpu.cl.h"

enum { GPU_GROUP_SIZE = 256, BANDS_PER_CORE = 4, RING_BYTES = 512 << 10, MOST_RING_GROWTH = 3 };

struct work {
    vf_job *job;
    vf_program *program;
    vf_image *in, *out;
    int64_t size[3]; /* along x in values, so that a row is one flat array */
    int components;
    vf_type real;
    int lanes;
    int64_t block;     /* outputs that one work-item sums at once */
    int64_t tile_rows; /* on a GPU */
    int64_t radius[3];
    vf_buffer *weights[3];
};

/* Where a tap that reaches past the whole axis reads the same voxel as a shorter one. */
static int64_t fold(int64_t offset, int64_t longest, vf_edge_mode edge)
{
    if (llabs(offset) <= longest || edge == VF_EDGE_NEAREST || longest == 0)
        return CLAMP(offset, -longest, longest);
    int64_t period = 2 * longest;
    return ((offset + longest) % period + period) % period - longest;
}

static void load_weights(struct work *w, int axis, const vf_separable *s)
{
    int64_t reach = s->radius[axis];
    int64_t radius = MIN(reach, vf_image_shape(w->in)->grid.size[axis] - 1);
    g_autofree double *weights = g_new0(double, 2 * radius + 1);
    for (int64_t d = -reach; d <= reach; d++)
        weights[radius + fold(d, radius, s->edge)] += s->weights[axis][reach + d];
    w->radius[axis] = radius;
    w->weights[axis] = vf_job_numbers(w->job, w->real, weights, 2 * radius + 1);
}

/* An odd number of vectors keeps rows from sharing cache sets. */
static int64_t row_pitch(const struct work *w)
{
    return (vf_divide_up(w->size[0], w->lanes) | 1) * w->lanes;
}

static int64_t ring_count(const struct work *w, int axis)
{
    return MIN(2 * w->radius[axis] + w->block, w->size[axis]);
}

/*
 * How high a band may be, if its ring of slices is to stay in the cache. That of a vector image may
 * spill into the next level, which costs less than low bands.
 */
static int64_t cached_rows(const struct work *w)
{
    int64_t bytes = (int64_t)RING_BYTES * MIN(w->components, MOST_RING_GROWTH);
    return bytes / (ring_count(w, 2) * row_pitch(w) * (int64_t)vf_type_size(w->real));
}

static void choose_bands(const struct work *w, bool along_xy, bool along_z, int64_t extent[3])
{
    const int64_t *size = w->size;
    int64_t wanted = (int64_t)BANDS_PER_CORE * vf_job_device_info(w->job)->compute_units;
    int64_t height = along_z ? MIN(cached_rows(w), vf_divide_up(size[1], wanted))
                             : vf_divide_up(size[1], vf_divide_up(wanted, size[2]));
    int64_t step = along_xy ? w->block : 1;
    extent[0] = size[0];
    extent[1] = MIN(MAX((height + step / 2) / step, 1) * step, size[1]);
    extent[2] = vf_divide_up(size[2], vf_divide_up(wanted, vf_divide_up(size[1], extent[1])));
    /* Bands that follow each other along z repeat the work between them, or clash if in place. */
    if (along_z)
        extent[2] = along_xy ? MAX(extent[2], 8 * w->radius[2]) : size[2];
}

static vf_status filter_bands(struct work *w, bool along_xy, bool along_z)
{
    const int64_t *size = w->size;
    int64_t radius[3] = { w->radius[0], w->radius[1], along_z ? w->radius[2] : 0 };
    int64_t rings[3] = { 0, along_xy ? ring_count(w, 1) : 0, along_z ? ring_count(w, 2) : 0 };
    int64_t extent[3];
    choose_bands(w, along_xy, along_z, extent);

    int64_t pitch = row_pitch(w),
            margin = vf_divide_up(radius[0] * w->components, w->lanes) * w->lanes;
    int64_t each =
        w->block * (pitch + 2 * margin) + (rings[1] + rings[2] * (extent[1] | 1)) * pitch;
    int64_t taps = 2 * MAX(radius[1], radius[2]) + w->block;
    vf_range workers = vf_program_workers(w->program, vf_tile_count(size, extent));
    vf_buffer *scratch = vf_job_scratch(w->job, workers.groups[0] * each * vf_type_size(w->real));
    vf_buffer *offsets = vf_job_scratch(w->job, workers.groups[0] * taps * sizeof(int64_t));
    vf_buffer *out = vf_image_buffer(w->out);
    VF_TRY(VF_LAUNCH(w->program, "filter_bands", workers, VF_IMAGE_IN(w->in),
                     along_xy ? VF_OUT(out) : VF_INOUT(out), VF_INT3(size), VF_INT3(radius),
                     VF_INT3(extent), VF_IN(w->weights[0]), VF_IN(w->weights[1]),
                     VF_IN(w->weights[2]), VF_INT3(rings), VF_INT(pitch), VF_INT(margin),
                     VF_OUT(scratch), VF_LONG(each), VF_OUT(offsets), VF_LONG(taps),
                     VF_TICKET(w->job)));
    vf_job_discard(w->job, scratch);
    return VF_OK;
}

static vf_status run_on_cpu(struct work *w, bool has_z)
{
    vf_program_add(w->program, cpu_hints_cl);
    vf_program_add(w->program, separable_cpu_cl);
    /*
     * Low bands read their halo so often that a second sweep is cheaper. With the long rows of a
     * vector image, that was measured to hold for higher bands too.
     */
    int64_t least_rows = w->components > 1 ? 2 * w->block : w->block / 2;
    bool z_apart = has_z && cached_rows(w) < MAX(w->radius[1] * 5 / 4, least_rows);
    VF_TRY(filter_bands(w, true, has_z && !z_apart));
    return z_apart ? filter_bands(w, false, true) : VF_OK;
}

/* The outputs of a block share their reads, so a tap costs less than a step. */
static void expect_taps(const struct work *w, double taps)
{
    vf_program_expect_steps(w->program,
                            (double)vf_shape_values(vf_image_shape(w->in)) * (8 + taps / 4));
}

static vf_status filter_columns(struct work *w, int axis, vf_buffer *from, vf_buffer *to)
{
    const int64_t *size = w->size;
    int64_t width = axis == 0 ? w->components : size[0] * size[1],
            length = vf_image_shape(w->in)->grid.size[axis],
            columns = size[0] * size[1] * size[2] / length;
    vf_range range = { { vf_divide_up(columns, GPU_GROUP_SIZE) * vf_divide_up(length, w->block) },
                       { GPU_GROUP_SIZE } };
    expect_taps(w, 2 * (double)w->radius[axis] + 1);
    return VF_LAUNCH(w->program, "filter_columns", range, VF_IN(from), VF_OUT(to), VF_LONG(width),
                     VF_INT(length), VF_LONG(columns), VF_INT(w->radius[axis]),
                     VF_IN(w->weights[axis]));
}

static int64_t tile_width(const struct work *w)
{
    return GPU_GROUP_SIZE / w->tile_rows * w->block;
}

static size_t tile_bytes(const struct work *w, int64_t x_radius)
{
    return w->tile_rows * (tile_width(w) + 2 * x_radius * w->components + 1) *
           vf_type_size(w->real);
}

static bool tile_fits(const struct work *w, int64_t x_radius)
{
    return tile_bytes(w, x_radius) <= MIN(vf_job_local_bytes(w->job), 47 << 10);
}

static vf_status run_on_gpu(struct work *w, bool has_z)
{
    /* An x radius too wide for local memory gets a pass of its own. */
    bool x_apart = !tile_fits(w, w->radius[0]);
    int64_t radius[3] = { x_apart ? 0 : w->radius[0], w->radius[1] };
    vf_buffer *x_weights =
        x_apart ? vf_job_numbers(w->job, w->real, (double[]){ 1 }, 1) : w->weights[0];
    vf_buffer *targets[2] = { vf_image_buffer(w->out),
                              vf_job_scratch(w->job, vf_shape_bytes(vf_image_shape(w->out))) };
    int later = x_apart + has_z;

    vf_range tiles = { { vf_divide_up(w->size[0], tile_width(w)) *
                         vf_divide_up(w->size[1], w->tile_rows) * w->size[2] },
                       { GPU_GROUP_SIZE } };
    double widening = 1 + 2 * (double)(radius[0] * w->components) / (double)tile_width(w);
    expect_taps(w, widening * (2 * (double)radius[1] + 1) + 2 * (double)radius[0] + 1);
    VF_TRY(VF_LAUNCH(w->program, "filter_planes", tiles, VF_IMAGE_IN(w->in),
                     VF_OUT(targets[later % 2]), VF_INT3(w->size), VF_INT3(radius),
                     VF_IN(x_weights), VF_IN(w->weights[1]), VF_LOCAL(tile_bytes(w, radius[0]))));
    if (x_apart)
        VF_TRY(filter_columns(w, 0, targets[later % 2], targets[has_z]));
    if (has_z)
        VF_TRY(filter_columns(w, 2, targets[1], targets[0]));
    vf_job_discard(w->job, targets[1]);
    return VF_OK;
}

static vf_status take_settings(vf_job *job, const vf_separable *given, vf_separable *s,
                               int64_t size[3])
{
    static const double unchanged[] = { 1 };
    vf_error **err = vf_job_error(job);
    VF_TRY(vf_sized_copy(s, sizeof *s, given, "VF_SEPARABLE", err));
    for (int axis = 0; axis < 3; axis++) {
        if (!s->weights[axis]) {
            s->weights[axis] = unchanged;
            s->radius[axis] = 0;
        }
        if (s->radius[axis] > VF_WIDEST_TAP_RADIUS)
            return vf_fail(err, VF_EUSAGE, "the radius is above the limit of %d voxels",
                           VF_WIDEST_TAP_RADIUS);
    }
    VF_TRY(vf_check_local_operands(job, "a separable filter", s->in, s->out, s->radius, size));
    const vf_shape *out = vf_image_shape(s->out);
    if (!vf_type_is_float(out->type) || out->components != vf_image_shape(s->in)->components)
        return vf_fail(err, VF_EDATA,
                       "a separable filter gives floats, with the components of its input");
    return VF_OK;
}

static vf_status filter(vf_job *job, const vf_separable *given, bool bridges_gaps)
{
    vf_separable s;
    struct work w = { job };
    VF_TRY(take_settings(job, given, &s, w.size));
    w.in = s.in;
    w.out = s.out;
    w.components = vf_image_shape(s.in)->components;
    w.real = vf_image_shape(s.out)->type;
    /* Components widen a tile's margins, so the tile itself is made wider. */
    w.tile_rows = w.components > 1 ? 16 : 32;
    /* Sums and window must fit the registers: 32 of them with 16 floats each, or else 16. */
    bool gpu = vf_job_is_gpu(job), wide = vf_job_device_info(job)->float_lanes >= 16;
    w.lanes = gpu ? 1 : (wide ? 16 : 8) / (w.real == VF_F64 ? 2 : 1);
    w.block = gpu ? (w.real == VF_F64 ? 8 : 16) : wide ? 8 : 6;
    while (gpu && w.block > 2 && !tile_fits(&w, 0))
        w.block /= 2;
    for (int axis = 0; axis < 3; axis++)
        load_weights(&w, axis, &s);

    w.program = vf_job_own_program(job, w.lanes);
    vf_program_define_type(w.program, "IN", vf_image_shape(s.in)->type);
    vf_program_define_type(w.program, "REAL", w.real);
    vf_program_define(w.program, "MIRROR", s.edge != VF_EDGE_NEAREST);
    vf_program_define(w.program, "BRIDGES_GAPS", bridges_gaps);
    vf_program_define(w.program, "BLOCK", w.block);
    vf_program_define(w.program, "IN_COMPONENTS", w.components);
    vf_program_define(w.program, "TILE_ROWS", w.tile_rows);
    vf_program_add(w.program, helpers_cl);
    vf_program_add(w.program, mirror_cl);
    vf_program_add(w.program, separable_cl);
    bool has_z = s.radius[2] > 0 || s.weights[2][0] != 1;
    return gpu ? run_on_gpu(&w, has_z) : run_on_cpu(&w, has_z);
}

vf_status vf_job_separable(vf_job *job, const vf_separable *separable)
{
    return filter(job, separable, false);
}

vf_status vf_separable_around_gaps(vf_job *job, const vf_separable *separable)
{
    return filter(job, separable, true);
}
