#include "io/formats/dicom/series/regrid.h"

#include "core/base/parallel.h"
#include "io/formats/dicom/series/surroundings.h"

#include <string.h>

enum { RUN = 2048 };

/* An offset this near to a whole number of voxels is one, so that rounding blurs nothing. */
static const double SNAP = 1e-3;

/* A voxel counts as scanned if half of it was, give or take rounding. */
static const double LEAST_SCANNED = 0.499;

struct job {
    const dicom_stack *stack;
    const vf_shape *shape;
    const uint8_t *stored;
    uint8_t *voxels;
    int64_t row_samples, rows; /* of a stored slice */
    dicom_surroundings surroundings;
};

/* For a run of samples: the weighted values that were scanned, and their weights. */
struct blend {
    double sums[RUN], weights[RUN];
};

/* A stored slice, moved by whole pixels, and its share in a slice of the result. */
struct tap {
    size_t slice;
    int64_t shift_samples, shift_rows;
    double weight;
};

static const void *stored_row(const struct job *job, size_t slice, int64_t row)
{
    return job->stored +
           (slice * job->rows + row) * job->row_samples * vf_type_size(job->shape->type);
}

/* Adds the tap's share to `count` samples of a row of the result, from sample `start`. */
static void add_tap(const struct job *job, const struct tap *tap, int64_t row, int64_t start,
                    int64_t count, struct blend *restrict blend)
{
    const int64_t y = row + tap->shift_rows, x = start + tap->shift_samples;
    const bool covered = y >= 0 && y < job->rows;
    const int64_t from = CLAMP(-x, 0, count);
    const int64_t to = covered ? CLAMP(job->row_samples - x, from, count) : from;
    const void *values = stored_row(job, tap->slice, covered ? y : 0);
    const double weight = tap->weight;
    const dicom_range padding = job->surroundings.padding;
#define ADD(voxel)                                                                                 \
    for (int64_t i = from; i < to; i++) {                                                          \
        const double value = (double)((const voxel *)values)[x + i];                               \
        const bool padded = (value >= padding.low) & (value <= padding.high);                      \
        blend->sums[i] += padded ? 0 : weight * value;                                             \
        blend->weights[i] += padded ? 0 : weight;                                                  \
    }
    FOR_VOXEL_TYPE(job->shape->type, ADD)
}

/* A blend lies between its voxels, so nothing needs to saturate. */
static void store(const struct job *job, struct blend *blend, int64_t count, void *voxels)
{
    const vf_type type = job->shape->type;
    const double outside = job->surroundings.value;
    double *sums = blend->sums;
    for (int64_t i = 0; i < count; i++)
        sums[i] = blend->weights[i] < LEAST_SCANNED ? outside : sums[i] / blend->weights[i];
    /* Adding this leaves a double no room for a fraction, and unlike rint it vectorises. */
    const double rounder = vf_type_is_float(type) ? 0 : 0x1.8p52;
#define STORE(voxel)                                                                               \
    for (int64_t i = 0; i < count; i++)                                                            \
    ((voxel *)voxels)[i] = (voxel)(sums[i] + rounder - rounder)
    FOR_VOXEL_TYPE(type, STORE)
}

static double snapped(const struct job *job, double voxels)
{
    return job->shape->labels || fabs(voxels - rint(voxels)) < SNAP ? rint(voxels) : voxels;
}

static size_t add_slice_taps(const struct job *job, size_t slice, double weight, struct tap *taps)
{
    const vf_grid *grid = &job->shape->grid;
    const dicom_slice *stored = dicom_stack_slice(job->stack, 0, slice);
    const vec3 *axes = dicom_stack_slice(job->stack, 0, 0)->axes;
    vec3 origin = { grid->origin[0], grid->origin[1], grid->origin[2] };
    vec3 offset = vec3_minus(origin, stored->position);
    double x = snapped(job, vec3_dot(offset, axes[0]) / grid->spacing[0]);
    double y = snapped(job, vec3_dot(offset, axes[1]) / grid->spacing[1]);

    size_t count = 0;
    for (int corner = 0; corner < 4; corner++) {
        double column = floor(x) + (corner & 1), row = floor(y) + (corner >> 1);
        double share = weight * (1 - fabs(x - column)) * (1 - fabs(y - row));
        if (share > 0)
            taps[count++] = (struct tap){ slice, (int64_t)column * job->shape->components,
                                          (int64_t)row, share };
    }
    return count;
}

static size_t list_taps(const struct job *job, size_t z, struct tap taps[8])
{
    double height = (double)z * job->shape->grid.spacing[2];
    size_t below = 0, above = job->stack->depth - 1;
    while (above - below > 1) {
        size_t middle = (below + above) / 2;
        *(dicom_stack_offset(job->stack, middle).z <= height ? &below : &above) = middle;
    }
    double low = dicom_stack_offset(job->stack, below).z;
    double part = snapped(job, (height - low) / (dicom_stack_offset(job->stack, above).z - low));
    size_t count = add_slice_taps(job, below, 1 - part, taps);
    return count + add_slice_taps(job, above, part, taps + count);
}

static void fill_slice(void *user, size_t z)
{
    const struct job *job = user;
    const vf_shape *shape = job->shape;
    const int64_t row_samples = shape->grid.size[0] * shape->components;
    const size_t sample_bytes = vf_type_size(shape->type);
    uint8_t *out = job->voxels + z * shape->grid.size[1] * row_samples * sample_bytes;
    struct tap taps[8];
    const size_t tap_count = list_taps(job, z, taps);
    struct blend blend;

    for (int64_t row = 0; row < shape->grid.size[1]; row++) {
        for (int64_t start = 0; start < row_samples; start += RUN) {
            int64_t count = MIN(RUN, row_samples - start);
            memset(blend.sums, 0, count * sizeof(double));
            memset(blend.weights, 0, count * sizeof(double));
            for (size_t i = 0; i < tap_count; i++)
                add_tap(job, &taps[i], row, start, count, &blend);
            store(job, &blend, count, out);
            out += count * sample_bytes;
        }
    }
}

void dicom_regrid(const dicom_stack *stack, const void *stored, const vf_shape *shape, void *voxels)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    struct job job = {
        .stack = stack,
        .shape = shape,
        .stored = stored,
        .voxels = voxels,
        .row_samples = (int64_t)first->columns * shape->components,
        .rows = first->rows,
    };
    job.surroundings = dicom_surroundings_of(
        first, shape,
        dicom_voxel_range(shape->type, stored, stack->depth * job.rows * job.row_samples));
    vf_parallel_for(shape->grid.size[2], fill_slice, &job);
}
