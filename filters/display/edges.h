/* The strongest edges in a view, as thin lines. */
#ifndef VF_FILTERS_DISPLAY_EDGES_H
#define VF_FILTERS_DISPLAY_EDGES_H

#include "filters/display/picture.h"

/*
 * `values` has one for each pixel of the picture, from 0 for black to 1 for white, or NaN. It is
 * overwritten. `voxel` is the size in pixels of the voxels that they come from.
 */
vf_status vf_draw_edges(vf_job *job, const vf_picture *picture, const vf_slice_view *views,
                        int view_count, double *values, double voxel);

#endif
