/* The rigid and affine stages of registration. */
#ifndef VF_FILTERS_REGISTRATION_LINEAR_H
#define VF_FILTERS_REGISTRATION_LINEAR_H

#include "filters/registration/linear/subject.h"
#include "filters/registration/problem.h"

typedef struct vf_linear_options {
    bool is_rigid;
    bool trusts_start; /* the problem's affine is near the answer, so nothing is searched for */
    bool is_rough;     /* a deformable stage follows, so the finest scales are left out */
} vf_linear_options;

typedef struct vf_linear {
    vf_subject subjects[2]; /* by vf_side; the job owns their images */
    vf_side source;         /* the one with less structure, whose patches are looked for */
    double spacing;         /* at which a result is judged */
    double overlap;         /* the share of the source's structure that lies on the other image */
} vf_linear;

/* The affine that leaves the images where their headers put them, but slices in one plane. */
vf_affine vf_affine_of_headers(const vf_registration_problem *problem);

/*
 * Improves the problem's `affine` and sets its `metric` if only mutual information finds a pose.
 * An image that is a bare organ may lose its blank surroundings.
 * Fails with VF_EDATA if an image is blank, or if the best pose is no better than chance.
 */
vf_status vf_register_linear(vf_job *job, vf_registration_problem *problem,
                             vf_linear_options options, vf_linear *out);

/* The local correlation, 0 to 1, where the transform makes the images overlap. */
vf_status vf_similarity_through(vf_job *job, vf_linear *linear, const vf_transform *transform,
                                double *similarity);

#endif
