/* Surface distances of small or scattered labels, at a cost that follows their surfaces alone. */
#ifndef VF_FILTERS_SPARSE_DISTANCES_H
#define VF_FILTERS_SPARSE_DISTANCES_H

#include "filters/measure/label_index.h"

/* Scratch bytes per voxel of the grid, at most. */
#define VF_SPARSE_DISTANCES_SCRATCH 8

/*
 * `surfaces` and `distances` hold two volumes of `grid`, which has fewer than 2^32 voxels. Each
 * voxel of a slot that is `wanted` gets its distance to that slot's nearest in the other volume.
 */
vf_status vf_sparse_distances(vf_job *job, const vf_grid *grid, const vf_label_index *surfaces,
                              const bool *wanted, vf_image *distances);

#endif
