/* How a metric pulls at the field on one level; see deform_forces.cl. */
#ifndef VF_FILTERS_DEFORMABLE_FORCES_H
#define VF_FILTERS_DEFORMABLE_FORCES_H

#include "filters/registration/deformable/levels.h"

enum { VF_FORCE_CHANNELS = 4 };

typedef struct vf_forces {
    vf_similarity metric;
    vf_program *program;
    vf_coded_level images;
    vf_buffer *moments; /* of the correlation */
    vf_buffer *table;   /* of the mutual information */
    int pulls;
} vf_forces;

/* The job owns the buffers. */
vf_status vf_forces_start(vf_job *job, const vf_levels *levels, int index, vf_similarity metric,
                          vf_forces *out);

vf_status vf_forces_pull(vf_job *job, vf_forces *forces, vf_buffer *field, vf_buffer *force);

/*
 * From 1, if the images rise and fall together wherever the field matches their edges, to -1 if one
 * falls as the other rises. It waits.
 */
vf_status vf_find_agreement(vf_job *job, const vf_levels *levels, int index, vf_buffer *field,
                            double *agreement);

#endif
