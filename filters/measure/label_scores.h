/* How well two label images of one component agree, label by label. */
#ifndef VF_FILTERS_LABEL_SCORES_H
#define VF_FILTERS_LABEL_SCORES_H

#include "filters/measure/lesions.h"
#include "filters/measure/surface_lists.h"

typedef struct vf_scoring {
    double tolerance; /* of the surface Dice, in mm */
    bool lesions;
    int64_t connectivity;
} vf_scoring;

/* The distances are in mm, and infinite for a label that one image lacks. */
typedef struct vf_label_score {
    double label;
    double voxels[2], shared_voxels;
    vf_surface_measures surfaces;
    vf_lesion_counts lesions; /* zero unless they were asked for */
} vf_label_score;

/* Bytes per voxel, for images of these types. */
double vf_scoring_scratch(const vf_scoring *scoring, vf_type a, vf_type b);

/* Appends a vf_label_score for each label of either image, in order. */
vf_status vf_score_labels(vf_job *job, const vf_scoring *scoring, vf_image *const inputs[2],
                          GArray *scores);

#endif
