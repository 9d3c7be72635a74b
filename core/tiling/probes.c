#include "core/tiling/probes.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const int64_t probe_size[3] = { VF_PROBE_WIDTH, VF_PROBE_HEIGHT, VF_PROBE_DEPTH };

struct visit {
    vf_probe_fn *take;
    void *user;
    bool goes_on;
};

static const char *row_of(const vf_shape *shape, const char *voxels, const vf_region *box,
                          int64_t y, int64_t z)
{
    const int64_t *size = shape->grid.size, *start = box->start;
    int64_t index = ((start[2] + z) * size[1] + start[1] + y) * size[0] + start[0];
    return voxels + (size_t)index * vf_type_size(shape->type);
}

static void hand_over(struct visit *visit, const vf_shape *shape, const char *voxels,
                      const vf_region *box, bool cuts_down)
{
    vf_probe probe;
    probe.repeats = cuts_down ? (int)(box->size[0] * box->size[1] * box->size[2]) : 0;
    for (int axis = 0; axis < 3; axis++)
        probe.size[axis] = cuts_down ? 1 : (int)box->size[axis];
    for (int z = 0; z < probe.size[2]; z++) {
        for (int y = 0; y < probe.size[1]; y++) {
            const char *row = row_of(shape, voxels, box, y, z);
            for (int x = 0; x < probe.size[0]; x++)
                probe.values[z][y][x] = vf_type_load(shape->type, row, (size_t)x);
        }
    }
    visit->goes_on = visit->take(visit->user, &probe);
}

/* The places rise along the slowest axis, so that a stream goes back only once. */
static vf_region nth_box(const int64_t size[3], int index, int count)
{
    /* Multiples of these fill a square most evenly. */
    static const double steps[2] = { 0.5698402910, 0.7548776662 };
    int slowest = size[2] > VF_PROBE_DEPTH ? 2 : 1;
    vf_region box;
    for (int axis = 0; axis < 3; axis++) {
        double share = index < 0         ? 0.5
                       : axis >= slowest ? (double)index / MAX(count - 1, 1)
                                         : fmod(index * steps[axis], 1);
        box.size[axis] = MIN(probe_size[axis], size[axis]);
        box.start[axis] = llround(share * (double)(size[axis] - box.size[axis]));
    }
    return box;
}

vf_status vf_image_probe(vf_image *image, int count, vf_probe_fn *take, void *user, vf_error **err)
{
    struct visit visit = { take, user, true };
    const int64_t *size = vf_image_shape(image)->grid.size;
    double fitting = 1;
    for (int axis = 0; axis < 3; axis++)
        fitting *= ceil((double)size[axis] / (double)probe_size[axis]);
    count = fitting > 1 ? (int)fmin(count, 2 * fitting) : 0;
    for (int index = -1; index < count && visit.goes_on; index++) {
        vf_region box = nth_box(size, index, count);
        VF_AUTO(vf_image) part = NULL;
        const void *voxels = NULL;
        VF_TRY(vf_image_region(image, &box, &part, err));
        VF_TRY(vf_image_read(part, &voxels, err));
        box = vf_region_whole(vf_image_shape(part));
        hand_over(&visit, vf_image_shape(part), voxels, &box, false);
    }
    return VF_OK;
}

static bool holds_one_value(const vf_shape *shape, const char *voxels, const vf_region *box)
{
    size_t each = vf_type_size(shape->type), bytes = (size_t)box->size[0] * each;
    size_t row_bytes = (size_t)shape->grid.size[0] * each;
    const char *first = row_of(shape, voxels, box, 0, 0);
    for (int64_t z = 0; z < box->size[2]; z++) {
        const char *row = row_of(shape, voxels, box, 0, z);
        for (int64_t y = 0; y < box->size[1]; y++, row += row_bytes) {
            if (memcmp(row, first, bytes) != 0)
                return false;
        }
    }
    return memcmp(first, first + each, bytes - each) == 0;
}

static vf_status cover_part(void *user, const vf_region *region, vf_image *part, vf_error **err)
{
    struct visit *visit = user;
    const vf_shape *shape = vf_image_shape(part);
    const void *voxels = NULL;
    VF_TRY(vf_image_read(part, &voxels, err));
    const int64_t *size = region->size;
    for (int64_t z = 0; z < size[2]; z += VF_PROBE_DEPTH) {
        for (int64_t y = 0; y < size[1]; y += VF_PROBE_HEIGHT) {
            for (int64_t x = 0; x < size[0] && visit->goes_on; x += VF_PROBE_WIDTH) {
                vf_region box = { { x, y, z } };
                for (int axis = 0; axis < 3; axis++)
                    box.size[axis] = MIN(probe_size[axis], size[axis] - box.start[axis]);
                hand_over(visit, shape, voxels, &box, holds_one_value(shape, voxels, &box));
            }
        }
    }
    return VF_OK;
}

vf_status vf_image_probe_all(vf_image *image, vf_probe_fn *take, void *user, vf_error **err)
{
    struct visit visit = { take, user, true };
    return vf_image_sweep(image, probe_size, cover_part, &visit, err);
}
