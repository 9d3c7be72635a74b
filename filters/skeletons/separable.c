#include "filters/skeletons/separable.h"

#include "helpers.cl.h"
#include "separable.cl.h"

enum { GPU_TILE_ROWS = 32, GPU_GROUP_SIZE = 256, BANDS_PER_CORE = 8 };

struct work {
    vf_job *job;
    vf_program *program;
    vf_image *in, *out;
    const int64_t *size;
    vf_type real;
    int64_t block; /* outputs that one work-item sums at once */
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

static void load_weights(struct work *w, int axis, vf_taps taps, vf_edge_mode edge)
{
    int64_t radius = MIN(taps.radius, w->size[axis] - 1);
    g_autofree double *weights = g_new0(double, 2 * radius + 1);
    for (int64_t d = -taps.radius; d <= taps.radius; d++)
        weights[radius + fold(d, radius, edge)] += taps.weights[taps.radius + d];
    w->radius[axis] = radius;
    w->weights[axis] = vf_job_numbers(w->job, w->real, weights, 2 * radius + 1);
}

static vf_status run_on_cpu(struct work *w, int lanes)
{
    const int64_t *size = w->size, *radius = w->radius;
    int64_t slabs = vf_divide_up(size[2], w->block);
    int64_t bands =
        vf_divide_up((int64_t)BANDS_PER_CORE * vf_job_device_info(w->job)->compute_units, slabs);
    int64_t band_rows = vf_divide_up(vf_divide_up(size[1], bands), w->block) * w->block;
    int64_t ring_rows = 1;
    while (ring_rows < MIN(2 * radius[1] + w->block, size[1]))
        ring_rows *= 2;
    /* An odd number of vectors keeps rows from sharing cache sets. */
    int64_t pitch = (vf_divide_up(size[0], lanes) | 1) * lanes,
            margin = vf_divide_up(radius[0], lanes) * lanes;
    int64_t each =
        w->block * (pitch + 2 * margin) + (size[2] > 1 ? w->block : 1) * ring_rows * pitch;

    vf_range workers = vf_program_workers(w->program, slabs * vf_divide_up(size[1], band_rows));
    vf_buffer *scratch = vf_job_scratch(w->job, workers.groups[0] * each * vf_type_size(w->real));
    VF_TRY(VF_LAUNCH(w->program, "filter_bands", workers, VF_IMAGE_IN(w->in), VF_IMAGE_OUT(w->out),
                     VF_INT3(size), VF_INT3(radius), VF_IN(w->weights[0]), VF_IN(w->weights[1]),
                     VF_IN(w->weights[2]), VF_INT(band_rows), VF_OUT(scratch), VF_LONG(each),
                     VF_INT(ring_rows), VF_INT(pitch), VF_INT(margin),
                     VF_INOUT(vf_job_zeros(w->job, sizeof(int32_t)))));
    vf_job_discard(w->job, scratch);
    return VF_OK;
}

static vf_status filter_columns(struct work *w, int axis, vf_buffer *from, vf_buffer *to)
{
    const int64_t *size = w->size;
    int64_t width = axis == 0 ? 1 : size[0] * size[1],
            columns = size[0] * size[1] * size[2] / size[axis];
    vf_range range = { { vf_divide_up(columns, GPU_GROUP_SIZE) *
                         vf_divide_up(size[axis], w->block) },
                       { GPU_GROUP_SIZE } };
    return VF_LAUNCH(w->program, "filter_columns", range, VF_IN(from), VF_OUT(to), VF_LONG(width),
                     VF_INT(size[axis]), VF_LONG(columns), VF_INT(w->radius[axis]),
                     VF_IN(w->weights[axis]));
}

static size_t tile_bytes(const struct work *w, int64_t x_radius)
{
    return GPU_TILE_ROWS * (8 * w->block + 2 * x_radius + 1) * vf_type_size(w->real);
}

static vf_status run_on_gpu(struct work *w, bool has_z)
{
    /* An x radius too wide for local memory gets a pass of its own. Some of it is the driver's. */
    bool x_apart = tile_bytes(w, w->radius[0]) + 1024 >
                   MIN(vf_job_device_info(w->job)->local_memory_bytes, 48 << 10);
    int64_t radius[3] = { x_apart ? 0 : w->radius[0], w->radius[1] };
    vf_buffer *x_weights =
        x_apart ? vf_job_numbers(w->job, w->real, (double[]){ 1 }, 1) : w->weights[0];
    vf_buffer *targets[2] = { vf_image_buffer(w->out),
                              vf_job_scratch(w->job, vf_shape_bytes(vf_image_shape(w->out))) };
    int later = x_apart + has_z;

    vf_range tiles = { { vf_divide_up(w->size[0], 8 * w->block) *
                         vf_divide_up(w->size[1], GPU_TILE_ROWS) * w->size[2] },
                       { GPU_GROUP_SIZE } };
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

vf_status vf_separable(vf_job *job, vf_image *in, const vf_taps taps[3], vf_edge_mode edge,
                       vf_image *out)
{
    struct work w = { job, .in = in, .out = out, .size = vf_image_shape(in)->grid.size,
                      .real = vf_image_shape(out)->type };
    /* Sums and window must fit the registers: 32 of them with 16 floats each, or else 16. */
    bool gpu = vf_job_is_gpu(job), wide = vf_job_device_info(job)->float_lanes >= 16;
    int lanes = gpu ? 1 : (wide ? 16 : 8) / (w.real == VF_F64 ? 2 : 1);
    w.block = gpu ? (w.real == VF_F64 ? 8 : 16) : wide ? 8 : 6;
    for (int axis = 0; axis < 3; axis++)
        load_weights(&w, axis, taps[axis], edge);

    w.program = vf_job_program(job, lanes);
    vf_program_define_type(w.program, "IN", vf_image_shape(in)->type);
    vf_program_define_type(w.program, "REAL", w.real);
    vf_program_define(w.program, "MIRROR", edge == VF_EDGE_MIRROR);
    vf_program_define(w.program, "BLOCK", w.block);
    vf_program_add(w.program, helpers_cl);
    vf_program_add(w.program, separable_cl);
    return gpu ? run_on_gpu(&w, taps[2].radius > 0 || taps[2].weights[0] != 1)
               : run_on_cpu(&w, lanes);
}
