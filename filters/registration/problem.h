/* What the stages of `register` share. */
#ifndef VF_FILTERS_REGISTRATION_PROBLEM_H
#define VF_FILTERS_REGISTRATION_PROBLEM_H

#include <voxflow/transform.h>

typedef enum vf_similarity {
    VF_SIMILARITY_AUTO,
    VF_SIMILARITY_CORRELATION, /* local and normalised */
    VF_SIMILARITY_INFORMATION, /* mutual information */
    VF_SIMILARITY_DESCRIPTOR,  /* of self-similarity */
} vf_similarity;

typedef struct vf_registration_problem {
    /* float32 scalars on any scale, each on its own grid. NaN marks what is missing. */
    vf_image *fixed, *moving;
    vf_image *fixed_mask, *moving_mask; /* uint8 on those grids, 0 or 1; may be NULL */
    vf_similarity metric;               /* each stage chooses for VF_SIMILARITY_AUTO */
    /*
     * Of the transform. Either both images are slices or neither is. It is 2 for axial slices,
     * whose heights then do not matter. For other slices, `affine` takes one plane to the other.
     */
    int dims;
    vf_affine affine; /* from fixed points to moving ones, as the linear stage leaves it */
} vf_registration_problem;

#endif
