/* Lazy images, and parts of any image. */
#include "core/data/image.h"
#include "core/data/value.h"
#include "core/memory/buffer.h"

#include <string.h>

vf_region vf_region_whole(const vf_shape *shape)
{
    const int64_t *size = shape->grid.size;
    return (vf_region){ .size = { size[0], size[1], size[2] } };
}

vf_shape vf_region_shape(const vf_region *region, const vf_shape *whole)
{
    vf_shape part = *whole;
    const int64_t *start = region->start;
    vf_affine to_world = vf_grid_index_to_world(&whole->grid);
    vf_affine_apply(&to_world, (double[]){ (double)start[0], (double)start[1], (double)start[2] },
                    part.grid.origin);
    memcpy(part.grid.size, region->size, sizeof region->size);
    return part;
}

static size_t index_in(const vf_region *region, int64_t x, int64_t y, int64_t z)
{
    return (size_t)(((z - region->start[2]) * region->size[1] + y - region->start[1]) *
                        region->size[0] +
                    x - region->start[0]);
}

void vf_region_copy(const vf_region *from, const void *source, const vf_region *to, void *target,
                    size_t voxel_bytes)
{
    int64_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = MAX(from->start[axis], to->start[axis]);
        high[axis] = MIN(from->start[axis] + from->size[axis], to->start[axis] + to->size[axis]);
        if (low[axis] >= high[axis])
            return;
    }
    for (int64_t z = low[2]; z < high[2]; z++) {
        for (int64_t y = low[1]; y < high[1]; y++)
            memcpy((char *)target + index_in(to, low[0], y, z) * voxel_bytes,
                   (const char *)source + index_in(from, low[0], y, z) * voxel_bytes,
                   (size_t)(high[0] - low[0]) * voxel_bytes);
    }
}

static vf_status load_whole(void *user, void *voxels, vf_error **err)
{
    vf_image *image = user;
    vf_region whole = vf_region_whole(&image->shape);
    return image->lazy->given.load(image->lazy->given.user, &whole, voxels, err);
}

vf_status vf_image_adopt_lazy(const vf_shape *shape, const vf_lazy *lazy, vf_image **out,
                              vf_error **err)
{
    vf_status status = vf_image_new(shape, out, err);
    if (status != VF_OK) {
        if (lazy->given.release)
            lazy->given.release(lazy->given.user);
        return status;
    }
    (*out)->lazy = g_memdup2(lazy, sizeof *lazy);
    vf_buffer_free((*out)->voxels);
    (*out)->voxels = vf_buffer_new_deferred(vf_shape_bytes(shape), load_whole, NULL, *out);
    return VF_OK;
}

vf_status vf_image_new_lazy(const vf_shape *shape, const vf_lazy_voxels *voxels, vf_image **out,
                            vf_error **err)
{
    vf_lazy lazy = { 0 };
    memcpy(&lazy.given, voxels, MIN(voxels->size, sizeof lazy.given));
    return vf_image_adopt_lazy(shape, &lazy, out, err);
}

bool vf_image_is_lazy(vf_image *image)
{
    return image->lazy && vf_buffer_is_deferred(image->voxels);
}

static vf_status fill_region(vf_image *image, const vf_region *region, vf_image *part,
                             vf_error **err)
{
    void *target = NULL;
    VF_TRY(vf_image_write(part, &target, err));
    if (vf_image_is_lazy(image))
        return image->lazy->given.load(image->lazy->given.user, region, target, err);
    const void *source = NULL;
    VF_TRY(vf_image_read(image, &source, err));
    vf_region whole = vf_region_whole(&image->shape);
    vf_region_copy(&whole, source, region, target, vf_voxel_bytes(&image->shape));
    return VF_OK;
}

vf_status vf_image_region(vf_image *image, const vf_region *region, vf_image **out, vf_error **err)
{
    for (int axis = 0; axis < 3; axis++) {
        if (region->start[axis] < 0 || region->size[axis] < 1 ||
            region->size[axis] > image->shape.grid.size[axis] - region->start[axis])
            return vf_fail(err, VF_EUSAGE, "the region is empty or reaches outside the image");
    }
    vf_shape shape = vf_region_shape(region, &image->shape);
    VF_AUTO(vf_image) part = NULL;
    VF_TRY(vf_image_new(&shape, &part, err));
    VF_TRY(fill_region(image, region, part, err));
    vf_image_inherit_meta(part, image);
    *out = VF_MOVE(part);
    return VF_OK;
}

vf_status vf_image_sweep(vf_image *image, const int64_t block[3], vf_part_fn *take, void *user,
                         vf_error **err)
{
    vf_region whole = vf_region_whole(&image->shape);
    if (!vf_image_is_lazy(image) || !image->lazy->part_voxels)
        return take(user, &whole, image, err);
    int64_t step[3] = { whole.size[0], 1, 1 };
    if (block)
        memcpy(step, block, sizeof step);
    for (int axis = 0; axis < 3; axis++) {
        int64_t times = image->lazy->part_voxels / (step[0] * step[1] * step[2]);
        step[axis] = MIN(step[axis] * MAX(times, 1), whole.size[axis]);
        if (step[axis] < whole.size[axis])
            break;
    }
    for (int64_t z = 0; z < whole.size[2]; z += step[2]) {
        for (int64_t y = 0; y < whole.size[1]; y += step[1]) {
            for (int64_t x = 0; x < whole.size[0]; x += step[0]) {
                vf_region region = { { x, y, z } };
                for (int axis = 0; axis < 3; axis++)
                    region.size[axis] = MIN(step[axis], whole.size[axis] - region.start[axis]);
                VF_AUTO(vf_image) part = NULL;
                VF_TRY(vf_image_region(image, &region, &part, err));
                VF_TRY(take(user, &region, part, err));
            }
        }
    }
    return VF_OK;
}
