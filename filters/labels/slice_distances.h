/* How far each voxel of a label's box lies from the label's outline within its own slice. */
#ifndef VF_FILTERS_SLICE_DISTANCES_H
#define VF_FILTERS_SLICE_DISTANCES_H

#include "filters/measure/label_boxes.h"

/* Slices lie across `axis`. `step` and `horizon` are as for vf_distance_map. */
typedef struct vf_slicing {
    int axis;
    double step[3], horizon;
} vf_slicing;

/* The outline lies so far beyond the centres of the outermost voxels. */
double vf_half_pixel(const vf_slicing *slicing);

/* Two float32 images of the box: the distances to the label's voxels, and to the others. */
vf_status vf_slice_distances(vf_job *job, vf_image *labels, const vf_label_box *box,
                             const vf_slicing *slicing, vf_image *out[2]);

#endif
