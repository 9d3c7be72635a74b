/* Taking the components of images apart and putting them together. */
#ifndef VF_FILTERS_PLANES_H
#define VF_FILTERS_PLANES_H

#include "filters/skeletons/common.h"

typedef struct vf_plane {
    vf_image *image;
    int component;
} vf_plane;

/* Plans a per-voxel output of this shape that vf_join_planes will fill. */
vf_status vf_plan_planes(vf_plan *plan, const vf_shape *shape);

/* The same with the input's grid and type, if the input is grey or RGB, with or without alpha. */
vf_status vf_plan_channels(vf_plan *plan, int components);

/* Fills each component of `out` from a plane of the same type. */
vf_status vf_join_planes(vf_job *job, const vf_plane *planes, vf_image *out);

/* A program with planes.cl in it. */
vf_program *vf_planes_program(vf_job *job, vf_type type, int components);

#endif
