/* One image of a pair, with what a look at a small copy tells of where its structure lies. */
#ifndef VF_FILTERS_REGISTRATION_SUBJECT_H
#define VF_FILTERS_REGISTRATION_SUBJECT_H

#include "filters/registration/linear/scales.h"

typedef struct vf_subject {
    vf_scales scales;
    vf_image *mask;   /* may be NULL */
    double contrast;  /* a typical step between voxels of the small copy, where there is one */
    double low, high; /* of nearly all values where there is structure */
    vf_affine frame;  /* from mm along the image's axes, about the structure's centre, to LPS */
    double spread[3]; /* the structure's standard deviation along those axes */
    double size;      /* the side of a cube, or of a square, that is spread as widely */
    vf_grid survey;   /* of the small copy */
    const float *running_total; /* of the structure in its voxels; the job owns it */
} vf_subject;

/* Refuses an image without structure, and calls it `name`. */
vf_status vf_survey_subject(vf_job *job, vf_image *image, vf_image *mask, const char *name,
                            vf_subject *out);

static inline const vf_grid *vf_subject_grid(const vf_subject *subject)
{
    return &vf_image_shape(subject->scales.made[0].image)->grid;
}

/* 2 for a slice, else 3. */
static inline int vf_subject_axes(const vf_subject *subject)
{
    return subject->survey.size[2] == 1 ? 2 : 3;
}

/* From now on the subject's points are those of `other`, which `map` takes to its own LPS mm. */
void vf_borrow_structure(vf_subject *subject, const vf_subject *other, const vf_affine *map);

/* Points in the subject's frame, as dense as its structure is. They are the same each time. */
void vf_scatter_points(const vf_subject *subject, int count, double (*points)[3]);

#endif
