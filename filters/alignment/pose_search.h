/* ICP finds only the nearest minimum, so it is tried briefly from many starts. */
#ifndef VF_FILTERS_ALIGNMENT_POSE_SEARCH_H
#define VF_FILTERS_ALIGNMENT_POSE_SEARCH_H

#include "filters/alignment/pose_steps.h"

typedef struct vf_icp_start {
    vf_icp_pose best; /* of those that fit about equally, the one that moves the probe least */
    double rival;     /* the least misfit of a pose that is not near it */
    double travel;    /* how far it moves the probe, as a share of the radius */
} vf_icp_start;

/* Starts where the probe is, with the centres together, and with the principal axes together. */
vf_icp_start vf_icp_search(const vf_icp *icp, vf_fit_model model);

/* The least misfit of the probe's mirror image. */
double vf_misfit_of_mirror_image(const vf_icp *icp, vf_fit_model model);

/* As the search treats its finalists. */
vf_icp_pose vf_icp_from(const vf_icp *icp, vf_affine start, vf_fit_model model);

#endif
