#include "filters/slides/mask_share.h"

#include "filters/skeletons/gather.h"

/* Neighbours along one axis that lie in the same voxel of the mask. */
typedef struct stretch {
    int64_t first, count;
} stretch;

/* A centre on the border of two voxels goes to the upper, whatever the rounding on its way. */
static double nearest(double index)
{
    return floor(index + 0.5 + 1e-6);
}

static vf_affine map_onto(const vf_grid *grid, const vf_grid *mask)
{
    vf_affine map = vf_index_map(grid, mask);
    /* A flat mask is meant for a flat image, at whatever height. */
    for (int column = 0; column < 4 && grid->size[2] == 1 && mask->size[2] == 1; column++)
        map.m[2][column] = 0;
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++) {
            if (fabs(map.m[row][axis]) * (double)(grid->size[axis] - 1) < 1e-6)
                map.m[row][axis] = 0;
        }
    }
    return map;
}

/* Where the grids are oblique to each other, every voxel stands alone. */
static bool stays_in_voxel(const vf_affine *map, int axis, int64_t from, int64_t to)
{
    for (int row = 0; row < 3; row++) {
        const double *m = map->m[row];
        if (m[axis] != 0 &&
            (m[(axis + 1) % 3] != 0 || m[(axis + 2) % 3] != 0 ||
             nearest(m[axis] * (double)from + m[3]) != nearest(m[axis] * (double)to + m[3])))
            return false;
    }
    return true;
}

static stretch *stretches_along(const vf_affine *map, const vf_region *region, int axis, int *count)
{
    stretch *all = g_new(stretch, region->size[axis]);
    *count = 0;
    for (int64_t i = region->start[axis]; i < region->start[axis] + region->size[axis]; i++) {
        if (*count > 0 && stays_in_voxel(map, axis, i - 1, i))
            all[*count - 1].count++;
        else
            all[(*count)++] = (stretch){ i, 1 };
    }
    return all;
}

/* False if none of the mask lies under the region. */
static bool box_under(const vf_affine *map, const vf_region *region, const vf_grid *mask,
                      vf_region *box)
{
    for (int row = 0; row < 3; row++) {
        double low = map->m[row][3], high = low;
        for (int axis = 0; axis < 3; axis++) {
            double first = map->m[row][axis] * (double)region->start[axis];
            double last = first + map->m[row][axis] * (double)(region->size[axis] - 1);
            low += fmin(first, last);
            high += fmax(first, last);
        }
        low = fmax(floor(low), 0);
        high = fmin(ceil(high), (double)mask->size[row] - 1);
        if (low > high)
            return false;
        box->start[row] = (int64_t)low;
        box->size[row] = (int64_t)(high - low) + 1;
    }
    return true;
}

static bool is_inside(const vf_affine *map, const double voxel[3], const vf_region *box,
                      vf_type type, const void *values)
{
    double point[3];
    vf_affine_apply(map, voxel, point);
    int64_t index = 0;
    for (int row = 2; row >= 0; row--) {
        double at = nearest(point[row]) - (double)box->start[row];
        if (at < 0 || at >= (double)box->size[row])
            return false;
        index = index * box->size[row] + (int64_t)at;
    }
    return vf_is_in_mask(vf_type_load(type, values, (size_t)index));
}

bool vf_mask_meets(const vf_grid *mask, const vf_grid *grid)
{
    vf_affine map = map_onto(grid, mask);
    vf_region whole = { .size = { grid->size[0], grid->size[1], grid->size[2] } }, box;
    return box_under(&map, &whole, mask, &box);
}

vf_status vf_mask_share(vf_image *mask, const vf_grid *grid, const vf_region *region, double *share,
                        vf_error **err)
{
    const vf_shape *shape = vf_image_shape(mask);
    vf_affine map = map_onto(grid, &shape->grid);
    vf_region box;
    *share = 0;
    if (!box_under(&map, region, &shape->grid, &box))
        return VF_OK;
    VF_AUTO(vf_image) part = NULL;
    const void *values = NULL;
    VF_TRY(vf_image_region(mask, &box, &part, err));
    VF_TRY(vf_image_read(part, &values, err));

    int counts[3];
    g_autofree stretch *xs = stretches_along(&map, region, 0, &counts[0]);
    g_autofree stretch *ys = stretches_along(&map, region, 1, &counts[1]);
    g_autofree stretch *zs = stretches_along(&map, region, 2, &counts[2]);
    int64_t covered = 0;
    for (const stretch *z = zs; z < zs + counts[2]; z++) {
        for (const stretch *y = ys; y < ys + counts[1]; y++) {
            for (const stretch *x = xs; x < xs + counts[0]; x++) {
                double voxel[3] = { (double)x->first, (double)y->first, (double)z->first };
                if (is_inside(&map, voxel, &box, shape->type, values))
                    covered += x->count * y->count * z->count;
            }
        }
    }
    *share = (double)covered / (double)(region->size[0] * region->size[1] * region->size[2]);
    return VF_OK;
}
