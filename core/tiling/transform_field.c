/* A transform as a lazy displacement field. */
#include "core/data/grid.h"

#include <glib.h>
#include <voxflow/transform.h>

enum { POINTS_AT_ONCE = 1 << 17 };

struct field {
    vf_transform *transform;
    vf_affine to_world;
};

static void place_of(const struct field *field, const vf_region *region, int64_t voxel,
                     double point[3])
{
    for (int axis = 0; axis < 3; voxel /= region->size[axis++])
        point[axis] = (double)(region->start[axis] + voxel % region->size[axis]);
    vf_affine_apply(&field->to_world, point, point);
}

static vf_status load(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    const struct field *field = user;
    int dims = vf_transform_dims(field->transform);
    int64_t total = vf_region_voxels(region), room = MIN(total, POINTS_AT_ONCE);
    g_autofree double *points = g_new(double, 3 * room), *moved = g_new(double, 3 * room);
    float *next = voxels;
    for (int64_t first = 0; first < total; first += room) {
        int64_t count = MIN(room, total - first);
        for (int64_t i = 0; i < count; i++)
            place_of(field, region, first + i, points + 3 * i);
        VF_TRY(vf_transform_points(field->transform, VF_FIXED, points, (size_t)count, moved, err));
        for (int64_t i = 0; i < count; i++) {
            for (int c = 0; c < dims; c++)
                *next++ = (float)(moved[3 * i + c] - points[3 * i + c]);
        }
    }
    return VF_OK;
}

static void release(void *user)
{
    vf_transform_unref(((struct field *)user)->transform);
    g_free(user);
}

vf_status vf_transform_field(vf_transform *transform, const vf_grid *grid, vf_image **out,
                             vf_error **err)
{
    grid = grid ? grid : vf_transform_grid(transform, VF_FIXED);
    if (!grid)
        return vf_fail(err, VF_EDATA,
                       "the transform does not know its fixed grid: give the fixed image too");
    struct field *field = g_new(struct field, 1);
    *field = (struct field){ vf_transform_ref(transform), vf_grid_index_to_world(grid) };
    vf_shape shape = { *grid, VF_F32, vf_transform_dims(transform) };
    VF_TRY(vf_image_new_lazy(
        &shape,
        VF_LAZY_VOXELS(.load = load, .release = release, .user = field, .chunk = { 1, 1, 1 }), out,
        err));
    vf_image_set_space(*out, vf_transform_space(transform, VF_FIXED));
    return VF_OK;
}
