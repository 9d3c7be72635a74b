/* Linear filters that are a product of one per axis. */
#ifndef VF_FILTERS_SEPARABLE_H
#define VF_FILTERS_SEPARABLE_H

#include "filters/skeletons/common.h"

/* In voxels. It keeps the weights small enough to allocate. */
enum { VF_WIDEST_TAP_RADIUS = 1 << 22 };

/* A voxel becomes the sum of weights[radius + d] times the voxel d further along the axis. */
typedef struct vf_taps {
    int64_t radius;
    const double *weights;
} vf_taps;

typedef enum vf_edge_mode {
    VF_EDGE_NEAREST,         /* a a | a b c */
    VF_EDGE_MIRROR,          /* c b | a b c */
    VF_EDGE_MIRROR_AND_GAPS, /* the same, and NaN or infinity does not spread */
} vf_edge_mode;

/* Both images have one component. The output is float32 or float64, and sums are made in its type.
 */
vf_status vf_separable(vf_job *job, vf_image *in, const vf_taps taps[3], vf_edge_mode edge,
                       vf_image *out);

#endif
