/* How much of a box of voxels a mask on another grid covers. */
#ifndef VF_FILTERS_MASK_SHARE_H
#define VF_FILTERS_MASK_SHARE_H

#include <voxflow/region.h>

/* False if a mask on that grid lies wholly beside `grid`. */
bool vf_mask_meets(const vf_grid *mask, const vf_grid *grid);

/* The share of the region's voxels, on `grid`, whose centres lie in the mask. Thread-safe. */
vf_status vf_mask_share(vf_image *mask, const vf_grid *grid, const vf_region *region, double *share,
                        vf_error **err);

#endif
