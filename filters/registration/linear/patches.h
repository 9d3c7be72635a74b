/*
 * Compares small patches of one image, the source, with what lies under them in another, the
 * target. A pose takes points of the source's frame to the target's LPS mm.
 */
#ifndef VF_FILTERS_REGISTRATION_PATCHES_H
#define VF_FILTERS_REGISTRATION_PATCHES_H

#include "filters/registration/linear/subject.h"
#include "filters/registration/problem.h"

/* How to compare the images. */
typedef struct vf_look {
    double spacing; /* of the scale */
    int count;      /* of patches, a power of 2 from 16; a small image gets fewer */
    /* Leaves out broad ramps, which match any others. Only the right pose then scores well. */
    bool at_detail;
    vf_similarity metric; /* auto is correlation */
    bool same_sign;       /* opposed contrasts do not correlate */
} vf_look;

typedef struct vf_patches {
    vf_job *job;
    const vf_subject *source, *target;
    vf_similarity metric;
    double spacing;    /* of the scale */
    int count, points; /* of patches, a multiple of 16, and of points in each */
    vf_image *under;   /* the target at this scale */
    vf_program *program;
    vf_buffer *offsets, *centres, *traits, *values;
    bool same_sign;
} vf_patches;

/* Sums over the patches at one pose. The order is that of total_patches in patches.cl. */
typedef struct vf_match {
    float possible;  /* the weight of all patches */
    float weight;    /* of those that lie on the target */
    float score;     /* their similarity, 0 to 1, times their weight */
    float agreement; /* the same, but negative where one image is bright and the other dark */
    /* The score's slope for a shift along each axis, times x, y, z and 1 of the patch. */
    float slope[3][4];
    /* Its curvature for xx xy xz yy yz zz, times the products xx xy xz x yy yz y zz z 1. */
    float curvature[6][10];
} vf_match;

vf_status vf_cut_patches(vf_job *job, vf_subject *source, vf_subject *target, vf_look look,
                         vf_patches *out);

/* All in one launch, and one wait. */
vf_status vf_match_patches(const vf_patches *patches, const vf_affine *poses, int count,
                           vf_match *matches);

#endif
