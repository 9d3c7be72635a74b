/* A coarser level that is computed on the host, for whatever region is asked for. */
#include "core/tiling/shrink.h"
#include "core/base/parallel.h"
#include "core/tiling/lazy.h"
#include "core/tiling/likeness.h"

#include <string.h>

/* A task reads about BLOCK x BLOCK voxels, but at least those of one voxel of the result. */
enum { BLOCK = 1024, MOST_FACTOR = 4096 };

/* A level that is meant to fit may be a little off, since its size is whole. */
static const double level_slack = 1.02;

struct shrink {
    vf_image *fine;
    double factor[2];
    bool picks; /* one voxel rather than a mean, since they are labels */
};

struct request {
    const struct shrink *shrink;
    const vf_region *region;
    char *voxels;
    int64_t block[2], blocks[2];
};

/* The fine voxels under a coarse one, and the shares of the first and last that lie under it. */
typedef struct span {
    int64_t first, last, centre;
    double first_share, last_share, length;
} span;

static span span_of(const struct shrink *s, int axis, int64_t index)
{
    double size = (double)s->fine->shape.grid.size[axis];
    double high = fmin((double)(index + 1) * s->factor[axis], size);
    double low = fmin((double)index * s->factor[axis], size - 1);
    double first = floor(low), last = ceil(high) - 1;
    return (span){
        (int64_t)first, (int64_t)last, (int64_t)((low + high) / 2), fmin(first + 1, high) - low,
        high - last,    high - low
    };
}

static double share_of(const span *s, int64_t index)
{
    return index == s->first ? s->first_share : index == s->last ? s->last_share : 1;
}

static void add_row(vf_type type, const void *row, double share, size_t count, double *sums)
{
    if (type == VF_U8) {
        for (size_t i = 0; i < count; i++)
            sums[i] += share * ((const uint8_t *)row)[i];
    } else {
        for (size_t i = 0; i < count; i++)
            sums[i] += share * vf_type_load(type, row, i);
    }
}

/* The fine voxels of one block, and the span of each of its columns within them. */
struct block {
    const vf_shape *shape;
    const char *voxels;
    size_t row_values;
    const span *columns;
    int64_t width;
    double *sums;
};

static void average_row(const struct block *b, const span *rows, void *target)
{
    vf_type type = b->shape->type;
    size_t components = (size_t)b->shape->components;
    memset(b->sums, 0, b->row_values * sizeof *b->sums);
    for (int64_t y = rows->first; y <= rows->last; y++)
        add_row(type, b->voxels + (size_t)y * b->row_values * vf_type_size(type), share_of(rows, y),
                b->row_values, b->sums);
    for (size_t x = 0; x < (size_t)b->width; x++) {
        const span *column = &b->columns[x];
        for (size_t c = 0; c < components; c++) {
            double sum = 0;
            for (int64_t i = column->first; i <= column->last; i++)
                sum += share_of(column, i) * b->sums[(size_t)i * components + c];
            vf_type_store(type, target, x * components + c, sum / (column->length * rows->length));
        }
    }
}

static void pick_row(const struct block *b, const span *rows, char *target)
{
    size_t bytes = vf_voxel_bytes(b->shape);
    const char *row = b->voxels + (size_t)(rows->centre * b->shape->grid.size[0]) * bytes;
    for (size_t x = 0; x < (size_t)b->width; x++)
        memcpy(target + x * bytes, row + (size_t)b->columns[x].centre * bytes, bytes);
}

static span span_from(span s, int64_t start)
{
    s.first -= start;
    s.last -= start;
    s.centre -= start;
    return s;
}

static vf_status shrink_block(void *user, size_t task, vf_error **err)
{
    const struct request *r = user;
    const vf_region *region = r->region;
    int64_t row = (int64_t)task / r->blocks[0], z = row / r->blocks[1];
    int64_t at[2] = { (int64_t)task % r->blocks[0] * r->block[0],
                      row % r->blocks[1] * r->block[1] };
    int64_t first[2], count[2];
    vf_region under = { .start[2] = region->start[2] + z, .size[2] = 1 };
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = region->start[axis] + at[axis];
        count[axis] = MIN(r->block[axis], region->size[axis] - at[axis]);
        under.start[axis] = span_of(r->shrink, axis, first[axis]).first;
        under.size[axis] =
            span_of(r->shrink, axis, first[axis] + count[axis] - 1).last + 1 - under.start[axis];
    }
    VF_AUTO(vf_image) part = NULL;
    const void *voxels = NULL;
    VF_TRY(vf_image_region(r->shrink->fine, &under, &part, err));
    VF_TRY(vf_image_read(part, &voxels, err));

    size_t row_values = (size_t)(under.size[0] * part->shape.components);
    g_autofree double *sums = g_new(double, row_values);
    g_autofree span *columns = g_new(span, count[0]);
    for (int64_t x = 0; x < count[0]; x++)
        columns[x] = span_from(span_of(r->shrink, 0, first[0] + x), under.start[0]);
    struct block block = { &part->shape, voxels, row_values, columns, count[0], sums };
    for (int64_t y = 0; y < count[1]; y++) {
        span rows = span_from(span_of(r->shrink, 1, first[1] + y), under.start[1]);
        size_t index = (size_t)((z * region->size[1] + at[1] + y) * region->size[0] + at[0]);
        char *target = r->voxels + index * vf_voxel_bytes(&part->shape);
        if (r->shrink->picks)
            pick_row(&block, &rows, target);
        else
            average_row(&block, &rows, target);
    }
    return VF_OK;
}

static vf_status load(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    struct request r = { user, region, voxels };
    for (int axis = 0; axis < 2; axis++) {
        r.block[axis] = MAX((int64_t)(BLOCK / r.shrink->factor[axis]), 1);
        r.blocks[axis] = (region->size[axis] - 1) / r.block[axis] + 1;
    }
    return vf_parallel_try((size_t)(r.blocks[0] * r.blocks[1] * region->size[2]), shrink_block, &r,
                           err);
}

static void release(void *user)
{
    struct shrink *shrink = user;
    vf_image_unref(shrink->fine);
    g_free(shrink);
}

/* A pyramid that was made by skipping voxels has levels that share their first centre instead. */
static bool shares_corner(const vf_grid *fine, const vf_grid *coarse)
{
    double factor[3], apart = 0;
    for (int axis = 0; axis < 3; axis++)
        factor[axis] = coarse->spacing[axis] / fine->spacing[axis];
    vf_grid expected = vf_grid_coarsened(fine, factor);
    for (int axis = 0; axis < 3; axis++)
        apart = hypot(apart, expected.origin[axis] - coarse->origin[axis]);
    return apart <= (level_slack - 1) * coarse->spacing[0];
}

vf_status vf_image_shrunk(vf_image *image, double factor, vf_image **out, vf_error **err)
{
    vf_shape shape = image->shape;
    shape.grid = vf_grid_coarsened(&image->shape.grid, (double[]){ factor, factor, 1 });
    while (image->coarser && image->coarser->shape.grid.size[2] == shape.grid.size[2] &&
           image->coarser->shape.grid.spacing[0] <= shape.grid.spacing[0] * level_slack &&
           shares_corner(&image->shape.grid, &image->coarser->shape.grid))
        image = image->coarser;
    struct shrink shrink = { image };
    vf_lazy_voxels voxels = { sizeof voxels, load, release, .chunk[2] = 1 };
    for (int axis = 0; axis < 2; axis++) {
        shrink.factor[axis] = shape.grid.spacing[axis] / image->shape.grid.spacing[axis];
        voxels.chunk[axis] = MAX((int64_t)(BLOCK / shrink.factor[axis]), 1);
        if (shrink.factor[axis] > MOST_FACTOR)
            return vf_fail(err, VF_EDATA, "an image can be shrunk at most %d times", MOST_FACTOR);
    }
    VF_TRY(vf_image_holds_labels(image, &shrink.picks, err));
    vf_image_ref(image);
    voxels.user = g_memdup2(&shrink, sizeof shrink);
    return vf_image_new_lazy(&shape, &voxels, out, err);
}
