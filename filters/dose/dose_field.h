/* A dose on the host, as a function of a position in its own voxels. */
#ifndef VF_FILTERS_DOSE_FIELD_H
#define VF_FILTERS_DOSE_FIELD_H

#include <glib.h>
#include <math.h>
#include <voxflow/region.h>

/* Positions that differ by less than this many voxels are taken for one. */
#define VF_DOSE_SLACK 1e-3

typedef struct vf_dose_field {
    float *values;
    int64_t size[3];
    vf_affine to_index; /* from LPS */
    double least_spacing;
} vf_dose_field;

vf_status vf_dose_field_load(vf_image *dose, vf_dose_field *field, vf_error **err);
void vf_dose_field_clear(vf_dose_field *field);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_dose_field, vf_dose_field_clear)

/* The voxels that a box from `low` to `high` draws on, after `map` has taken it to the field's. */
vf_region vf_dose_field_region(const vf_dose_field *field, const vf_affine *map,
                               const double low[3], const double high[3]);

/* The least and the greatest finite value there, or 0 twice. */
void vf_dose_field_range(const vf_dose_field *field, const vf_region *region, double range[2]);

static inline const float *vf_dose_row(const vf_dose_field *field, int64_t y, int64_t z)
{
    return field->values + (z * field->size[1] + y) * field->size[0];
}

/* Interpolates linearly. The outer voxels hold up to their faces, and beyond those it is NaN. */
static inline double vf_dose_at(const vf_dose_field *field, const double index[3])
{
    const float *p = field->values;
    int64_t next[3], stride = 1;
    double t[3];
    for (int axis = 0; axis < 3; stride *= field->size[axis++]) {
        const double last = (double)field->size[axis] - 1;
        if (!(index[axis] >= -0.5 - VF_DOSE_SLACK && index[axis] <= last + 0.5 + VF_DOSE_SLACK))
            return NAN;
        const double at = CLAMP(index[axis], 0, last);
        const int64_t whole = (int64_t)(at + VF_DOSE_SLACK);
        p += whole * stride;
        t[axis] = at - (double)whole;
        /* On a voxel its value comes back exactly, even beside a NaN. */
        next[axis] = t[axis] > VF_DOSE_SLACK ? stride : 0;
    }
    double planes[2];
    for (int z = 0; z < 2; z++, p += z < 2 ? next[2] : 0) {
        const float *q = p + next[1];
        const double near = p[0] + t[0] * (p[next[0]] - p[0]);
        const double far = q[0] + t[0] * (q[next[0]] - q[0]);
        planes[z] = near + t[1] * (far - near);
    }
    return planes[0] + t[2] * (planes[1] - planes[0]);
}

#endif
