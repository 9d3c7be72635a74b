/* What an even sample of an image's voxels says about it. */
#ifndef VF_VIEWER_SUMMARY_H
#define VF_VIEWER_SUMMARY_H

#include "viewer/model/voxels.h"

/* Of the first component; for a vector field, of the vectors' lengths. */
typedef struct vf_summary {
    double least, greatest;
    double window[2]; /* from the 0.5th to the 99.5th percentile, and never empty */
    bool looks_like_labels, looks_like_ct;
} vf_summary;

bool vf_shape_is_colour(const vf_shape *shape);
bool vf_shape_is_vectors(const vf_shape *shape);

vf_summary vf_summarise(const vf_voxels *voxels);

/* The centroid of the voxels that are not 0. False if the sample has none. */
bool vf_find_middle(const vf_voxels *voxels, vec3 *middle);

#endif
