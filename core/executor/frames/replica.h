/* A copy of some stream nodes, so that another thread can run them on one device. */
#ifndef VF_CORE_REPLICA_H
#define VF_CORE_REPLICA_H

#include "core/executor/schedule/state.h"

typedef struct vf_replica vf_replica;

/* What one node gave for one frame. */
typedef struct vf_outputs {
    vf_value ports[VF_MAX_OUTPUTS];
} vf_outputs;

/* Streams of a run, in order. The static sources of the `copied` must be computed. */
typedef struct vf_section {
    GPtrArray *feeds;   /* those that the copied read, and that are not copied */
    GPtrArray *copied;  /* none keeps state between frames */
    GPtrArray *results; /* the copied that others read */
} vf_section;

/* The section and the run must outlast it. */
vf_replica *vf_replica_new(vf_run *run, const vf_section *section, vf_device *device);

/* Passes its costs and warnings on to the nodes that it copied. */
void vf_replica_free(vf_replica *replica);

/* `outputs` is indexed by rank. It has those of the feeds, and gets those of the results. */
vf_status vf_replica_compute(vf_replica *replica, int64_t frame, vf_outputs *outputs);

void vf_outputs_set(vf_value to[VF_MAX_OUTPUTS], const vf_value from[VF_MAX_OUTPUTS]);

#endif
