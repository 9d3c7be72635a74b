/*
 * Tells the caller how far a run is. The host is ahead of the device, so work counts as done only
 * once its commands have ended. Nothing here waits for them.
 */
#ifndef VF_CORE_REPORTING_H
#define VF_CORE_REPORTING_H

#include "core/device/device.h"

#include <voxflow/pipeline.h>

/* A step is one node's work on one frame. */
typedef struct vf_progress {
    vf_progress_fn *tell; /* may be NULL */
    void *user;
    double steps, steps_begun;
    int64_t open_frames; /* those begun of a stream of unknown length */

    const char *node;  /* whose job is at hand */
    double node_steps; /* more than one if nodes are fused into it */
    vf_device *device; /* of the latest job that had one */

    GQueue marks;          /* what will be reached when queued commands have ended */
    const char *busy_node; /* the one whose commands are being executed */
    double steps_done;     /* by the device too */
    double steps_marked;   /* by the latest mark */
    gint64 last_told_us;
} vf_progress;

/* These return false if the caller cancels. */
bool vf_progress_begin_job(vf_progress *progress, const char *node, double steps);

/* `done` is as a vf_watcher takes it. The caller hears of each hundredth, or after some time. */
bool vf_progress_goes_on(void *progress, double done);

void vf_progress_clear(vf_progress *progress);

#endif
