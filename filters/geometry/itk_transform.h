/* What the parameters of ITK's linear transforms mean. */
#ifndef VF_FILTERS_ITK_TRANSFORM_H
#define VF_FILTERS_ITK_TRANSFORM_H

#include <voxflow/filter.h>

typedef struct vf_itk_transform {
    char kind[64]; /* such as "AffineTransform" */
    int dims;
    vf_numbers parameters, fixed;
} vf_itk_transform;

extern const vf_affine vf_identity_affine;

/* `path` is for messages. */
vf_status vf_itk_affine(const vf_itk_transform *transform, const char *path, vf_affine *affine,
                        vf_error **err);

#endif
