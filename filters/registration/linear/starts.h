/* The poses from which a search sets out. */
#ifndef VF_FILTERS_REGISTRATION_STARTS_H
#define VF_FILTERS_REGISTRATION_STARTS_H

#include "filters/registration/linear/climb.h"

/* `given` with the source's centre at that of the target. */
vf_affine vf_centred_pose(const vf_subject *target, const vf_affine *given);

/* About the source's centre. */
void vf_enlarge_pose(const vf_subject *source, vf_affine *pose, double factor);

/* Adds `given` shifted all over the target, and turned in `turns` ways at each of `places`. */
void vf_add_starts(GArray *starts, const vf_subject *source, const vf_subject *target,
                   const vf_affine *given, int turns, int places);

/* Adds `count` poses round one, which each move the source by up to about `reach` of its size. */
void vf_add_hops(GArray *starts, const vf_subject *source, const vf_affine *pose, int count,
                 double reach);

#endif
