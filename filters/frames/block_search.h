/* Finding, for the block around each voxel of one image, the most similar block of another. */
#ifndef VF_FILTERS_BLOCK_SEARCH_H
#define VF_FILTERS_BLOCK_SEARCH_H

#include "filters/skeletons/common.h"

enum vf_block_metric { VF_METRIC_SAD, VF_METRIC_SSD, VF_METRIC_NCC };

typedef struct vf_block_search {
    int64_t radius[3], reach[3];
    enum vf_block_metric metric;
    bool subvoxel;
    float per_voxel[16]; /* a 3 x 3 matrix from the shift to the result */
} vf_block_search;

/* Refuses a search that is too large, and declares the scratch memory. */
vf_status vf_plan_block_search(vf_plan *plan, const vf_block_search *search);

vf_status vf_search_blocks(vf_job *job, const vf_block_search *search, vf_image *in,
                           vf_image *other, vf_image *out);

#endif
