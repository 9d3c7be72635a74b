/* The displacements that are being found, on the nodes of one level; see deform_field.cl. */
#ifndef VF_FILTERS_DEFORMABLE_FIELD_H
#define VF_FILTERS_DEFORMABLE_FIELD_H

#include "filters/registration/deformable/forces.h"

/* The job that starts it owns its buffers, and must be the one that refines it. */
typedef struct vf_node_field {
    vf_program *program;
    vf_raster cells;
    vf_buffer *shifts, *spare;
} vf_node_field;

/* All zeros. */
vf_node_field vf_field_start(vf_job *job, vf_raster cells);

/* Moves it to the next finer level. */
vf_status vf_field_refine(vf_job *job, vf_node_field *field, vf_raster cells);

/* Sets it to a smooth copy of `shifts`, which lie on its cells. */
vf_status vf_field_set_smoothly(vf_job *job, vf_node_field *field, vf_buffer *shifts);

typedef struct vf_descent {
    int steps;
    double gain;  /* of the forces, against the smoothing: less makes the field stiffer */
    int blurs;    /* how often the forces are pooled beyond the usual */
    double decay; /* the share of the field that each step takes back */
} vf_descent;

/* Lets the forces move it. */
vf_status vf_field_descend(vf_job *job, vf_node_field *field, vf_forces *forces,
                           vf_descent descent);

/* Smooths it round the cells that have a lesser Jacobian at some corner, until there are none. */
vf_status vf_field_unfold(vf_job *job, vf_node_field *field, double least_jacobian,
                          bool *succeeded);

#endif
