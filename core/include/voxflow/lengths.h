/** Turning a filter's keys of the kind VF_PARAM_LENGTHS into voxels of its first input. */
#ifndef VF_LENGTHS_H
#define VF_LENGTHS_H

#include <voxflow/filter.h>

VF_BEGIN_DECLS

/**
 * As vf_plan_voxels, for a ball or a bell. It refuses lengths in mm on a sheared grid, where the
 * shape would not be round.
 */
VF_API vf_status vf_plan_round_lengths(vf_plan *plan, const char *key, const vf_lengths *lengths,
                                       double voxels[3]);

/** A box radius in whole voxels, rounded half up. Warns as vf_plan_warn_if_no_voxel. */
VF_API vf_status vf_plan_box_radius(vf_plan *plan, const char *key, const vf_lengths *lengths,
                                    int64_t radius[3]);

/** Warns of each axis along which a length is not zero, but its `reach` in voxels is. */
VF_API void vf_plan_warn_if_no_voxel(vf_plan *plan, const char *key, const vf_lengths *lengths,
                                     const int64_t reach[3]);

VF_END_DECLS
#endif
