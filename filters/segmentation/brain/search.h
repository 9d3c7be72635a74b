/* What the stages of the search for a brain share. */
#ifndef VF_FILTERS_SEGMENTATION_BRAIN_SEARCH_H
#define VF_FILTERS_SEGMENTATION_BRAIN_SEARCH_H

#include "filters/segmentation/brain/rays.h"

typedef struct vf_brain_search {
    vf_rays rays;
    float stiffness;      /* see vf_smoothest_cut */
    float caution;        /* how much barriers count; usually 1 */
    double centre[3];     /* of the rays, in the world */
    float radii[VF_RAYS]; /* the outline so far, in mm */
    int seen[VF_RAYS];    /* how many of a ray's steps lie within the scan */
    vf_profiles values;   /* the scan; once its shading is gone, the brain is about 1 */
    float spread;         /* the median distance of the brain's values from 1 */
    float skin[VF_RAYS];  /* where a ray leaves the head for the air, in mm; else infinite */
    bool has_scalp;       /* false if the skull has been stripped, or that is not yet known */
    vf_profiles barriers; /* how much that is unlike a brain lies on the best way to a step */
    vf_profiles costs;    /* of ending the brain just after a step */
} vf_brain_search;

/* How many steps of a ray lie in the scan, and deeper than that within the outline. */
static inline int vf_steps_within(const vf_brain_search *search, int ray, float depth_mm)
{
    int steps = (int)((search->radii[ray] - depth_mm) / VF_RAY_STEP_MM) + 1;
    return CLAMP(steps, 0, search->seen[ray]);
}

/* The mm³ that a step stands for. */
static inline float vf_step_volume(const vf_brain_search *search, int ray, int step)
{
    float radius = (float)step * VF_RAY_STEP_MM;
    return search->rays.solid_angle[ray] * radius * radius * VF_RAY_STEP_MM;
}

#endif
