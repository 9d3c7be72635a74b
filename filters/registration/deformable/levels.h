/*
 * Both images at several resolutions. All levels have the fixed image's axes and nearly cubic
 * voxels, and the moving image has already been moved by the affine transform.
 */
#ifndef VF_FILTERS_DEFORMABLE_LEVELS_H
#define VF_FILTERS_DEFORMABLE_LEVELS_H

#include "filters/registration/deformable/raster.h"
#include "filters/registration/problem.h"

enum { VF_MOST_LEVELS = 10, VF_MOST_LEVEL_VOXELS = 1 << 25 };

typedef struct vf_level {
    vf_raster size[2];    /* by vf_side */
    vf_buffer *values[2]; /* floats, with NaN for what is missing */
    int32_t margin[3];    /* where the first fixed voxel lies among the moving ones */
    vf_raster cells;      /* of the fixed image, each with a node of the field */
} vf_level;

typedef struct vf_levels {
    int count;
    vf_level level[VF_MOST_LEVELS]; /* the finest first */
    vf_affine to_world;             /* of the finest fixed voxels */
    double dark[2], range[2];       /* each image's usual intensities */
    vf_program *program;
} vf_levels;

/* The job owns the buffers. */
vf_status vf_make_levels(vf_job *job, const vf_registration_problem *problem, vf_levels *out);

/* A level as the metrics read it: a word a voxel, in buffers of the job. */
typedef struct vf_coded_level {
    const vf_level *level;
    vf_buffer *words[2];
} vf_coded_level;

/* The words hold descriptors, or else intensities. */
vf_status vf_code_level(vf_job *job, const vf_levels *levels, int index, bool describes,
                        vf_coded_level *out);

/* The first five arguments of a kernel that compares the images. */
#define VF_CODED_LEVEL(coded)                                                                      \
    VF_IN((coded).words[VF_FIXED]), VF_RASTER((coded).level->size[VF_FIXED]),                      \
        VF_IN((coded).words[VF_MOVING]), VF_RASTER((coded).level->size[VF_MOVING]),                \
        VF_INT3((coded).level->margin)

#endif
