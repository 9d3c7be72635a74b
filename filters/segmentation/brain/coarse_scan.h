/* A scan averaged to voxels of about 2 mm, on a scale that does not depend on the scanner's. */
#ifndef VF_FILTERS_SEGMENTATION_BRAIN_COARSE_SCAN_H
#define VF_FILTERS_SEGMENTATION_BRAIN_COARSE_SCAN_H

#include "filters/segmentation/brain/volume.h"

typedef struct vf_coarse_scan {
    vf_volume *voxels; /* air is 0, and bright tissue about 1 */
    double spacing[3];
    vf_affine to_world, to_index;
} vf_coarse_scan;

/* Refuses a grid that cannot hold a brain. */
vf_status vf_coarse_scan_check(const vf_grid *grid, vf_error **err);

/* Refuses a blank image, and a CT. The caller owns out->voxels. */
vf_status vf_coarse_scan_read(vf_image *image, vf_coarse_scan *out, vf_error **err);

#endif
