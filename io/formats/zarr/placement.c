#include "io/formats/zarr/placement.h"

#include <math.h>
#include <string.h>

static vf_status apply_steps(const json_t *owner, const zarr_axes *axes, zarr_transform *transform,
                             vf_error **err)
{
    size_t index;
    json_t *step;
    json_array_foreach(json_object_get(owner, "coordinateTransformations"), index, step) {
        const char *type = zarr_text(step, "type", "");
        bool scales = g_str_equal(type, "scale");
        double numbers[ZARR_MOST_DIMS];
        if (g_str_equal(type, "identity"))
            continue;
        if (!scales && !g_str_equal(type, "translation"))
            return vf_fail(err, VF_EFORMAT, "the transformation '%.40s' is not supported", type);
        if (!zarr_numbers(json_object_get(step, type), axes->rank, numbers))
            return vf_fail(err, VF_EFORMAT, "%s must be a list of %d numbers", type, axes->rank);
        for (int role = 0; role < ZARR_ROLES; role++) {
            if (axes->dim[role] < 0)
                continue;
            double number = numbers[axes->dim[role]];
            transform->scale[role] *= scales ? number : 1;
            transform->shift[role] =
                scales ? transform->shift[role] * number : transform->shift[role] + number;
        }
    }
    return VF_OK;
}

vf_status zarr_transform_parse(const json_t *multiscale, const json_t *dataset,
                               const zarr_axes *axes, zarr_transform *transform, vf_error **err)
{
    *transform = (zarr_transform){ .scale = { 1, 1, 1, 1, 1 } };
    VF_TRY(apply_steps(dataset, axes, transform, err));
    VF_TRY(apply_steps(multiscale, axes, transform, err));
    for (int role = 0; role < ZARR_ROLES; role++) {
        transform->scale[role] *= axes->unit[role];
        transform->shift[role] *= axes->unit[role];
    }
    return VF_OK;
}

static vf_status parse_own(const json_t *own, double *direction, double *pivot, vf_error **err)
{
    if (json_integer_value(json_object_get(own, "version")) != ZARR_OWN_VERSION)
        return vf_fail(err, VF_EFORMAT,
                       "the attribute '" ZARR_OWN_ATTRIBUTE
                       "' is not of version %d; a newer voxflow may read it",
                       ZARR_OWN_VERSION);
    bool sound = zarr_numbers(json_object_get(own, "direction"), 9, direction) &&
                 zarr_numbers(json_object_get(own, "pivot"), 3, pivot);
    for (const double *column = direction; column < direction + 3; column++)
        sound = sound && fabs(hypot(hypot(column[0], column[3]), column[6]) - 1) < 1e-4;
    if (!sound)
        return vf_fail(err, VF_EFORMAT,
                       "the attribute '" ZARR_OWN_ATTRIBUTE
                       "' needs a direction of three unit columns, and a pivot");
    return VF_OK;
}

vf_status zarr_place(const zarr_transform *transform, const zarr_transform *finest,
                     const zarr_axes *axes, const json_t *own, vf_grid *grid, vf_error **err)
{
    double pivot[3];
    memcpy(pivot, finest->shift + ZARR_X, sizeof pivot);
    memcpy(grid->direction, axes->direction, sizeof grid->direction);
    if (own)
        VF_TRY(parse_own(own, grid->direction, pivot, err));
    memcpy(grid->origin, pivot, sizeof pivot);
    for (int axis = 0; axis < 3; axis++) {
        double scale = transform->scale[ZARR_X + axis];
        grid->spacing[axis] = scale == 0 && grid->size[axis] == 1 ? 1 : fabs(scale);
        for (int row = 0; row < 3; row++) {
            double *part = &grid->direction[3 * row + axis];
            grid->origin[row] += *part * (transform->shift[ZARR_X + axis] - pivot[axis]);
            *part *= scale < 0 ? -1 : 1;
        }
    }
    return VF_OK;
}
