#include "filters/dose/dose_field.h"

#include "core/base/affine.h"

static vf_status copy_part(void *user, const vf_region *region, vf_image *part, vf_error **err)
{
    const vf_dose_field *field = user;
    const vf_shape *shape = vf_image_shape(part);
    const void *voxels = NULL;
    VF_TRY(vf_image_read(part, &voxels, err));
    float *to = (float *)vf_dose_row(field, region->start[1], region->start[2]);
    const int64_t count = vf_grid_voxels(&shape->grid);
    for (int64_t i = 0; i < count; i++)
        to[i] = shape->type == VF_F32   ? ((const float *)voxels)[i]
                : shape->type == VF_F64 ? (float)((const double *)voxels)[i]
                                        : (float)vf_type_load(shape->type, voxels, i);
    return VF_OK;
}

vf_status vf_dose_field_load(vf_image *dose, vf_dose_field *field, vf_error **err)
{
    const vf_grid *grid = &vf_image_shape(dose)->grid;
    *field = (vf_dose_field){ .values = g_try_new(float, vf_grid_voxels(grid)),
                              .to_index = vf_grid_world_to_index(grid),
                              .least_spacing = INFINITY };
    if (!field->values)
        return vf_fail(err, VF_ENOMEM, "out of memory for the dose");
    for (int axis = 0; axis < 3; axis++) {
        field->size[axis] = grid->size[axis];
        field->least_spacing = fmin(field->least_spacing, grid->spacing[axis]);
    }
    return vf_image_sweep(dose, NULL, copy_part, field, err);
}

void vf_dose_field_clear(vf_dose_field *field)
{
    g_clear_pointer(&field->values, g_free);
}

vf_region vf_dose_field_region(const vf_dose_field *field, const vf_affine *map,
                               const double low[3], const double high[3])
{
    vf_region region;
    for (int axis = 0; axis < 3; axis++) {
        const double *row = map->m[axis], last = (double)field->size[axis] - 1;
        double from = row[3], to = row[3];
        for (int i = 0; i < 3; i++) {
            from += fmin(row[i] * low[i], row[i] * high[i]);
            to += fmax(row[i] * low[i], row[i] * high[i]);
        }
        region.start[axis] = (int64_t)fmin(fmax(floor(from), 0), last);
        region.size[axis] = (int64_t)fmin(fmax(ceil(to), 0), last) + 1 - region.start[axis];
    }
    return region;
}

void vf_dose_field_range(const vf_dose_field *field, const vf_region *region, double range[2])
{
    float least = INFINITY, greatest = -INFINITY;
    for (int64_t z = 0; z < region->size[2]; z++) {
        for (int64_t y = 0; y < region->size[1]; y++) {
            const float *row =
                vf_dose_row(field, region->start[1] + y, region->start[2] + z) + region->start[0];
            for (int64_t x = 0; x < region->size[0]; x++) {
                if (row[x] < least && isfinite(row[x]))
                    least = row[x];
                if (row[x] > greatest && isfinite(row[x]))
                    greatest = row[x];
            }
        }
    }
    range[0] = least <= greatest ? least : 0;
    range[1] = least <= greatest ? greatest : 0;
}
