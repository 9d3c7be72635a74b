/* How well two label images of one component agree, label by label. */
#ifndef VF_FILTERS_LABEL_SCORES_H
#define VF_FILTERS_LABEL_SCORES_H

#include "filters/skeletons/common.h"

/* The distances are in mm, and infinite for a label that one image lacks. */
typedef struct vf_label_score {
    double label, dice, hausdorff, hausdorff95, mean_distance;
} vf_label_score;

/* Bytes per voxel, for images of these types. */
double vf_scoring_scratch(vf_type a, vf_type b);

/* Appends a vf_label_score for each label of either image, in order. */
vf_status vf_score_labels(vf_job *job, vf_image *const inputs[2], GArray *scores);

#endif
