#ifndef VF_FILTERS_DEFORMABLE_SEARCH_H
#define VF_FILTERS_DEFORMABLE_SEARCH_H

#include "filters/registration/deformable/field.h"

/*
 * Sets a field of zeros to the smooth one that best matches the level's descriptors, among all
 * shifts of a few voxels. Unlike a descent, it finds motion that is larger than what moves.
 */
vf_status vf_search_shifts(vf_job *job, const vf_levels *levels, int index, vf_node_field *field);

#endif
