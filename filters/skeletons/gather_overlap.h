/* Whether the centres of an output's voxels fall within its input. */
#ifndef VF_FILTERS_SKELETONS_GATHER_OVERLAP_H
#define VF_FILTERS_SKELETONS_GATHER_OVERLAP_H

#include "filters/skeletons/common.h"

/* Whether any voxel of an output of `size` falls within the input, and whether all do. */
bool vf_map_meets(const vf_affine *map, const int64_t size[3], const int64_t in_size[3]);
bool vf_map_stays_inside(const vf_affine *map, const int64_t size[3], const int64_t in_size[3]);

#endif
