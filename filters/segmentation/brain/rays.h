/* Rays from one point in all directions. A closed surface is one radius for each of them. */
#ifndef VF_FILTERS_SEGMENTATION_BRAIN_RAYS_H
#define VF_FILTERS_SEGMENTATION_BRAIN_RAYS_H

#include "filters/segmentation/brain/volume.h"

enum {
    /* The rays pass through the grid points on a cube with this many squares along an edge. */
    VF_RAY_SQUARES = 24,
    VF_RAYS = 6 * VF_RAY_SQUARES * VF_RAY_SQUARES + 2,
    VF_RAY_TRIANGLES = 2 * (VF_RAYS - 2),
    VF_RAY_STEPS = 88,
};

#define VF_RAY_STEP_MM 1.5F

/* Between neighbours, in radians. */
#define VF_RAY_ANGLE ((float)G_PI_2 / VF_RAY_SQUARES)

typedef struct vf_rays {
    float direction[VF_RAYS][3];
    float solid_angle[VF_RAYS];
    int neighbours[VF_RAYS][4]; /* a corner of the cube has three, and then itself */
    uint32_t triangles[VF_RAY_TRIANGLES][3];
} vf_rays;

/* A value at each step along each ray. */
typedef float vf_profiles[VF_RAYS][VF_RAY_STEPS];

/* For rays that are all zero. */
void vf_rays_init(vf_rays *rays);

/* The ray that is nearest to a direction. */
int vf_ray_towards(const float direction[3]);

/* Takes each ray's value halfway to the mean of its neighbours', so many times. */
void vf_rays_smooth(const vf_rays *rays, float values[VF_RAYS], int times);

/* Fills the pits that are up to twice that many rays wide, and leaves all else. */
void vf_rays_close(const vf_rays *rays, float values[VF_RAYS], int reach);

/* The surface with these radii in mm. The caller owns *out. */
vf_status vf_rays_mesh(const vf_rays *rays, const double centre[3], const float radii[VF_RAYS],
                       vf_mesh **out, vf_error **err);

#endif
