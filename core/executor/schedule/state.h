/* The state of one run of a pipeline: what is needed, where it runs, and in which steps. */
#ifndef VF_CORE_STATE_H
#define VF_CORE_STATE_H

#include "core/executor/schedule/reporting.h"
#include "core/graph/graph.h"

/* A node's part in this run. */
typedef struct vf_task {
    bool needed;
    bool kept;          /* its outputs outlast the run */
    bool is_read;       /* a needed node takes its voxels, not only its metadata */
    bool is_read_whole; /* and one of those cannot do with regions on the host */
    bool is_reread;     /* its voxels are gone through more than once */
    int readers, readers_left;
    vf_node *fused_into;
    GPtrArray *step; /* the nodes that run with it, itself last */
    vf_device *device;
    bool has_gathered; /* it has seen a frame */
    bool is_finished;  /* and its last */
    bool has_ended;    /* it emits frames, and has none from `end_frame` on */
    int64_t end_frame;
} vf_task;

/* In bytes. Limits are infinite where none is known. */
typedef struct vf_memory_plan {
    double peak_bytes;   /* if all images were held whole */
    double host_bytes;   /* what needs more is refused */
    double stream_bytes; /* if finite, large images stay out of memory to keep within this */
    double device_bytes; /* learnt from allocations that failed */
} vf_memory_plan;

typedef struct vf_run {
    vf_pipeline *pipeline;
    vf_run_options options;
    vf_error **err;
    vf_task *tasks; /* by rank */
    vf_progress progress;
    vf_memory_plan memory;
    struct vf_tiling *tiling; /* NULL until something runs in tiles */

    /* Devices are chosen and opened on this thread while the first file is read. */
    vf_device **devices; /* those of `--device`, best first, then NULL; may be NULL */
    bool has_devices;
    GThread *opener;
    double work;
    vf_status opener_status;
    vf_error *opener_error;
} vf_run;

static inline vf_task *vf_task_of(const vf_run *run, const vf_node *node)
{
    return &run->tasks[node->rank];
}

/* Releases what the run itself holds. */
void vf_run_clear(vf_run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_run, vf_run_clear)

#endif
