/* The displacements that are being found, on the nodes of one level; see deform_field.cl. */
#ifndef VF_FILTERS_DEFORMABLE_FIELD_H
#define VF_FILTERS_DEFORMABLE_FIELD_H

#include "filters/registration/deformable/forces.h"

/* The job that starts it owns its buffers, and must be the one that refines and delivers it. */
typedef struct vf_node_field {
    vf_program *program;
    vf_raster cells;
    vf_buffer *shifts, *spare;
} vf_node_field;

/* All zeros. */
vf_node_field vf_field_start(vf_job *job, vf_raster cells);

/* Moves it to the next finer level. */
vf_status vf_field_refine(vf_job *job, vf_node_field *field, vf_raster cells);

/* Sets it to a smooth copy of its `spare`. */
vf_status vf_field_smooth_spare(vf_job *job, vf_node_field *field);

typedef struct vf_descent {
    int steps;
    double gain;  /* of the forces, against the smoothing: less makes the field stiffer */
    int blurs;    /* how often the forces are pooled beyond the usual */
    double decay; /* the share of the field that each step takes back */
} vf_descent;

/* Lets the forces move it. */
vf_status vf_field_descend(vf_job *job, vf_node_field *field, vf_forces *forces,
                           vf_descent descent);

/*
 * Gives it as an image of the job on `grid`, in LPS mm and without a fold. `to_world` places the
 * voxels of its level.
 */
vf_status vf_field_deliver(vf_job *job, vf_node_field *field, const vf_affine *to_world,
                           const vf_grid *grid, int dims, vf_image **out, double *least_jacobian);

#endif
