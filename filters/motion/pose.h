/* Rigid motions, and the coordinates in which they are fitted. */
#ifndef VF_FILTERS_MOTION_POSE_H
#define VF_FILTERS_MOTION_POSE_H

#include "filters/skeletons/common.h"

/* Takes a point of the reference to its place in a frame, in body coordinates. */
typedef struct vf_pose {
    float turn[4]; /* a quaternion, with its real part last */
    float shift[3];
} vf_pose;

#define VF_AT_REST ((vf_pose){ .turn = { 0, 0, 0, 1 } })

/* How many axes have more than one voxel. */
int vf_long_axes(const vf_grid *grid);

/*
 * From body coordinates to the world. They are millimetres from the middle of the grid, along
 * perpendicular axes. A slice lies in the plane z = 0, so that no rounding leads out of it.
 */
vf_affine vf_body_to_world(const vf_grid *grid);

/* The pose in body coordinates, and in the world. */
vf_affine vf_pose_matrix(const vf_pose *pose);
vf_affine vf_pose_in_world(const vf_pose *pose, const vf_affine *body_to_world);

/* As `make-transform` takes them: mm along L, P and S, then degrees about those, in that order. */
void vf_pose_parameters(const vf_pose *pose, const vf_affine *body_to_world, double parameters[6]);

/* Power's: the changes of all parameters added up, those of angles as arcs of 50 mm radius. */
double vf_framewise_displacement(const double before[6], const double after[6]);

#endif
