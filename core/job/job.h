/* One run of one filter, or of a fused chain, on one frame or region. */
#ifndef VF_CORE_JOB_H
#define VF_CORE_JOB_H

#include "core/data/value.h"
#include "core/device/device.h"
#include "core/job/plan.h"

#include <voxflow/kernel.h>

enum { VF_MAX_STAGES = 32 };

/* A filter of a fused chain. A source is a job's input, or VF_MAX_INPUTS plus an earlier stage. */
typedef struct vf_stage {
    const vf_plan *plan;
    const void *args;
    int sources[VF_MAX_INPUTS];
} vf_stage;

struct vf_job {
    vf_plan *plan;
    const void *args;
    const vf_stage *stages; /* NULL unless fused; the last is the job's own filter */
    int stage_count;

    vf_site site;
    double *compile_ms;
    int input_count;
    vf_value inputs[VF_MAX_INPUTS];
    vf_value outputs[VF_MAX_OUTPUTS];
    const vf_image *made[VF_MAX_OUTPUTS]; /* what vf_job_output made; only to compare with */
    int64_t offset[3], output_offset[3];
    int64_t frame;
    int depth; /* how many filters have called one another to get here */

    const vf_job *whole; /* for a tile: the job with the whole images, which is never run */
    vf_status (*defer)(vf_job *job); /* of such a whole job: gives another lazy outputs too */
    struct vf_tiling *tiling;        /* NULL unless the node runs in tiles or parts */
    int node;                        /* its rank, under which tiles note their costs */
    bool is_pinned;                  /* to its device, so that others take none of its tiles */
    bool is_in_parts;
    int64_t overlapping_voxels; /* in its slabs that overlap, which are the same in each loop */
    struct vf_parts *parts;     /* where it is in going through them */
    void (*free_parts)(struct vf_parts *parts);

    vf_job *step;                     /* of the loop that it is in the middle of */
    int64_t iteration;                /* if it is such a step */
    double share_before, share_after; /* of its node's work, for progress */

    GPtrArray *buffers, *images, *calls;
    /* These two outlast vf_job_recycle, and are handed out again in the same order. */
    GPtrArray *programs;
    GArray *copies;
    guint programs_used, copies_used;
    bool is_repeated; /* so that keeping copies is worth while */
};

/* A job like `parent`, with no inputs, outputs or belongings. */
vf_job vf_job_child(const vf_job *parent, vf_plan *plan);

/* Releases all that the job holds. */
void vf_job_clear(vf_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_job, vf_job_clear)

/* For a job from g_new. */
void vf_job_free(vf_job *job);

/* Releases all but the inputs, so that it can be run again in another way. */
void vf_job_restart(vf_job *job);

/* Releases its scratch between runs of the same work. Its inputs, outputs and programs stay. */
void vf_job_recycle(vf_job *job);

/* Takes over a reference until the job ends, and returns the image. */
vf_image *vf_job_own_image(vf_job *job, vf_image *image);

bool vf_job_is_last_frame(const vf_job *job);

/* Refuses an input with layers that the filter would take for the components of a vector. */
vf_status vf_job_check_layers(const vf_job *job);

/* Gives a new image the first input's metadata, the space of its grid, and its label set. */
void vf_job_pass_on_meta(const vf_job *job, vf_image *image);

#endif
