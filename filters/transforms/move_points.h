/* Meshes and tables of points move as an image does, and so through the transform's inverse. */
#ifndef VF_FILTERS_MOVE_POINTS_H
#define VF_FILTERS_MOVE_POINTS_H

#include <voxflow/filter.h>

/* From the job's first input, a mesh or a table, to its output. */
vf_status vf_move_points(vf_job *job, const vf_transform *transform);

#endif
