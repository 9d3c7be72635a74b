/*
 * ICP from one start: Gauss-Newton steps on the samples' distances to a surface, with Cauchy's
 * weights, so that what only one side has counts little.
 */
#ifndef VF_FILTERS_ALIGNMENT_POSE_STEPS_H
#define VF_FILTERS_ALIGNMENT_POSE_STEPS_H

#include "filters/alignment/fit.h"
#include "filters/alignment/triangle_tree.h"

typedef struct vf_icp {
    const vf_surface *probe, *target; /* the samples of one move onto the triangles of the other */
    const vf_triangle_tree *tree;
} vf_icp;

typedef struct vf_effort {
    size_t samples;
    int steps;
    double slack;       /* of vf_nearest_on_surface */
    double first_reach; /* the share of the radius within which samples count fully at first */
} vf_effort;

typedef struct vf_icp_pose {
    vf_affine motion;
    double misfit; /* about the mean distance over the radius; infinite if the probe collapsed */
    double grip;   /* the least mean square by which a change of one radius alters the distances */
    vf_residuals residuals;
} vf_icp_pose;

/* With no steps, it only measures. */
vf_icp_pose vf_icp_improve(const vf_icp *icp, vf_affine start, vf_fit_model model,
                           vf_effort effort);

static inline int vf_unknowns_of(vf_fit_model model)
{
    return model == VF_FIT_RIGID ? 6 : model == VF_FIT_SIMILARITY ? 7 : 12;
}

/* By how much it enlarges, on the whole. */
static inline double vf_scale_of(const vf_affine *motion)
{
    return cbrt(fabs(vf_affine_determinant(motion)));
}

#endif
