/* Voxels by rising level, and first in, first out within one. The level never falls. */
#ifndef VF_FILTERS_FLOOD_QUEUE_H
#define VF_FILTERS_FLOOD_QUEUE_H

#include "filters/skeletons/common.h"

typedef struct vf_flood_queue vf_flood_queue;

typedef struct vf_flood_entry {
    uint64_t level;
    int64_t voxel;
} vf_flood_entry;

/* The job owns the queue. */
vf_status vf_flood_queue_new(vf_job *job, vf_flood_queue **out);

/* A level below the one at hand counts as that one. */
vf_status vf_flood_push(vf_flood_queue *queue, vf_flood_entry entry);

/* Takes the next few entries, which last until the next call. There are none at the end. */
vf_status vf_flood_take(vf_flood_queue *queue, const vf_flood_entry **entries, int *count);

#endif
