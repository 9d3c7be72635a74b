/* Where a transform takes the voxels of a grid, worked out on the device. */
#ifndef VF_FILTERS_SHIFTS_H
#define VF_FILTERS_SHIFTS_H

#include "core/base/affine.h"
#include "filters/skeletons/common.h"

/* A voxel of `box` goes to `map` of its index in the whole grid plus `per_vector` of its vector. */
typedef struct vf_shifts {
    vf_region box;
    vf_affine map;
    vf_image *vectors; /* of the box; NULL if all are zero. The job or a transform owns it */
    vf_affine per_vector;
} vf_shifts;

/* The part of the whole output that a job or its tile must fill. */
vf_region vf_output_box(vf_job *job);

/* The same shifts, followed by an affine map. */
vf_shifts vf_shifts_then(const vf_shifts *shifts, const vf_affine *affine);

/* The lowest and highest position on each axis, rounded down. With vectors it waits for them. */
vf_status vf_shifts_bounds(vf_job *job, vf_shifts *shifts, int64_t low[3], int64_t high[3]);

/* The voxels from `low` - `margin` to `high` + `margin` that exist, but at least `least` a side. */
vf_region vf_region_around(const int64_t low[3], const int64_t high[3], int64_t margin,
                           int64_t least, const int64_t size[3]);

/* Replaces an image with a float32 copy of the job, unless it is NULL or float32 already. */
vf_status vf_make_floats(vf_job *job, vf_image **image);

/* The kernels of shifts.cl, for these shifts, whose vectors become float32. */
vf_status vf_shifts_program(vf_job *job, vf_shifts *shifts, vf_program **out);

/* A program with helpers.cl, vectors.cl and then `source`. */
vf_program *vf_vectors_program(vf_job *job, const char *source);

/* The tile of FOR_EACH_TILE in those programs, and their workers for a box of `size`. */
const int64_t *vf_shifts_tile(const vf_job *job);
vf_range vf_shifts_workers(const vf_job *job, const vf_program *program, const int64_t size[3]);

#define VF_COLUMN_OF(affine, k)                                                                    \
    (float)(affine).m[0][k], (float)(affine).m[1][k], (float)(affine).m[2][k], 0

/* A vf_affine as a float16 of four columns. */
#define VF_COLUMNS(affine)                                                                         \
    VF_VALUE(float, VF_COLUMN_OF(affine, 0), VF_COLUMN_OF(affine, 1), VF_COLUMN_OF(affine, 2),     \
             VF_COLUMN_OF(affine, 3))

#endif
