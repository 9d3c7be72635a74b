/* Images that a caller supplies for the outputs of the filter that it runs. */
#ifndef VF_CORE_TARGETS_H
#define VF_CORE_TARGETS_H

#include "core/job/job.h"

typedef struct vf_targets {
    int count;
    vf_image *images[VF_MAX_OUTPUTS];
    uint64_t writes[VF_MAX_OUTPUTS]; /* of their buffers, before the run */
} vf_targets;

void vf_targets_clear(vf_targets *targets);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_targets, vf_targets_clear)

/* Whether the image has this grid, type and components. */
bool vf_image_fits(const vf_image *image, const vf_shape *shape);

/* Before the job runs: `images`, a list that may be NULL, take the place of its earlier outputs. */
vf_status vf_targets_lend(vf_targets *targets, vf_image *const *images, vf_job *job);

/* Afterwards: an output that the filter has made elsewhere is copied into its target. */
vf_status vf_targets_fill(const vf_targets *targets, vf_job *job);

#endif
