/* The exact Euclidean distance transform, one axis after another. */
#ifndef VF_FILTERS_DISTANCE_MAP_H
#define VF_FILTERS_DISTANCE_MAP_H

#include "filters/skeletons/bits.h"

/*
 * Fills a float32 image with the distance to the nearest set bit, or infinity if there is none.
 * `step` is the length of a voxel along each axis; an infinite one is never taken. A distance
 * beyond `horizon` may come out as any value from there on, which saves time.
 */
vf_status vf_distance_map(vf_job *job, const vf_bits *sites, const double step[3], double horizon,
                          vf_image *out);

/* The same in mm to the inside of a mask, or with `invert` to its outside. It works in parts. */
vf_status vf_distance_to_mask(vf_job *job, vf_image *mask, bool invert, vf_image *out);

/* Scratch bytes per voxel, at most. */
#define VF_DISTANCE_MAP_SCRATCH 8.25

#endif
