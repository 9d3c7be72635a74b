/* An image at whatever coarser resolutions are asked for. */
#ifndef VF_FILTERS_REGISTRATION_SCALES_H
#define VF_FILTERS_REGISTRATION_SCALES_H

#include "filters/skeletons/common.h"

enum { VF_MOST_SCALES = 40 };

/* Start one as `{ 1, { { image } } }`, with float32 or uint8. The job owns the other images. */
typedef struct vf_scales {
    int count;
    struct vf_scale {
        vf_image *image, *detail; /* the second is made on demand */
        double spacing;           /* that was asked for */
    } made[VF_MOST_SCALES];
} vf_scales;

/* A grid with the same corner voxels, whose axes have about `spacing` mm unless they had more. */
vf_grid vf_coarser_grid(const vf_grid *grid, double spacing);

/*
 * The image on that grid, blurred to suit it. NaN does not spread. With `only_detail`, a further
 * blur by about `spacing` is taken off it.
 */
vf_status vf_scale_at(vf_job *job, vf_scales *scales, double spacing, bool only_detail,
                      vf_image **out);

/* The side of a cube, or for a slice of a square, of the size of a voxel. */
double vf_mean_spacing(const vf_grid *grid);

#endif
