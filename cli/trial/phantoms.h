/* The images of the trial, each given by a formula. */
#ifndef VF_TRIAL_PHANTOMS_H
#define VF_TRIAL_PHANTOMS_H

#include <voxflow/pipeline.h>

/* Of `scan` and `mask`. Odd, so that rows start at every alignment and end within a vector. */
enum { WIDTH = 67, HEIGHT = 19, DEPTH = 9, VOXELS = WIDTH * HEIGHT * DEPTH };

/* Noise from -1000 to 1000. The edge voxels repeat beyond the border. */
double scan_at(int x, int y, int z);

/* The connected part of `mask` that a voxel is in, counted from the largest; 0 outside. */
int part_at(int x, int y, int z);

/*
 * Gives the pipeline `scan`, `mask`, `turned` (a grid that lies obliquely within them) and `rod`
 * (a long mask that lacks only its first row).
 */
vf_status add_phantoms(vf_pipeline *pipeline, vf_error **err);

#endif
