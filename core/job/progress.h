/* How a job waits for its device, tells its run how far it is, and hears that it should stop. */
#ifndef VF_CORE_PROGRESS_H
#define VF_CORE_PROGRESS_H

#include "core/job/job.h"

#include <voxflow/call.h>

/* A run, as its jobs see it. It is only for the run's own thread. */
typedef struct vf_watcher {
    /*
     * Takes the share of the job at hand that is done once the commands queued so far have ended,
     * or 0 for no news. False cancels. NULL if nobody is watching.
     */
    bool (*goes_on)(void *user, double done);
    void *user;
    const gint *streams_must_end; /* atomic */
} vf_watcher;

/* Holds the host back while the job's device has ample work queued. */
vf_status vf_job_keep_pace(vf_job *job);

/* Call it before the host reads a buffer, so that the run can be cancelled during the wait. */
vf_status vf_job_await(vf_job *job, vf_buffer *buffer);

#endif
