/* The floating type that a per-voxel filter computes in, and the values that its types lose. */
#ifndef VF_FILTERS_PRECISION_H
#define VF_FILTERS_PRECISION_H

#include "filters/skeletons/common.h"

/* A floating type holds every whole number below this. */
static inline double vf_whole_limit(vf_type real)
{
    return real == VF_F32 ? 0x1p24 : 0x1p53;
}

/* Below this, float32 keeps enough of a fraction to round it, as it does for 16-bit integers. */
#define VF_FRACTION_LIMIT 0x1p17

static inline bool vf_is_wide_integer(vf_type type)
{
    return !vf_type_is_float(type) && vf_type_size(type) > 2;
}

/*
 * The floating type that holds every value of the inputs and the output. But where only wide
 * integers ask for float64 and the device lacks it, this is float32, and *is_narrowed is set. The
 * filter must then refuse the values that do not fit.
 */
vf_type vf_voxel_real_type(const vf_voxel *voxel, vf_type out, bool *is_narrowed);

/* Refuses the lanes of a MASK, as values that float32 cannot stand in for. */
void vf_voxel_refuse_without_fp64(vf_voxel *voxel, const char *lanes);

/* Adds to a MASK the lanes of a floating vector that are finite, and `limit` or more from 0. */
void vf_add_large_lanes(GString *lanes, const char *value, double limit);

/* A MASK of the lanes of `value`, a vector of the floating type `real`, that OUT would clip. */
char *vf_clipped_lanes(const char *value, const char *real);

/* Counts the lanes of a MASK. They are refused if the inputs with a bit in `if_labels` are labels.
 */
void vf_voxel_count_clipped(vf_voxel *voxel, const char *lanes, vf_type out, bool warns,
                            unsigned if_labels);
void vf_voxel_count_rounded(vf_voxel *voxel, const char *lanes, vf_type real, bool warns,
                            unsigned if_labels);

#endif
