/*
 * What a node has clipped or rounded in a run. Tiles overlap and may be computed twice, and so may
 * frames, so the record knows which voxels it has counted. Any thread may use it.
 */
#ifndef VF_CORE_LOSSES_H
#define VF_CORE_LOSSES_H

#include "core/job/plan.h"

/* For vf_plan.losses. */
GHashTable *vf_losses_new(void);

/* Gives the parts of `box` that are not yet counted, as vf_region. The caller must count them. */
GArray *vf_losses_claim(GHashTable *losses, const char *what, int64_t frame, const vf_region *box);
void vf_losses_add(GHashTable *losses, const char *what, uint64_t count);

/* Remembers that the images of a frame that lose `what` are no labels, for its later tiles. */
void vf_losses_allow(GHashTable *losses, const char *what, int64_t frame);
bool vf_losses_are_allowed(GHashTable *losses, const char *what, int64_t frame);

/* Warns of each loss with its count, and empties the record. */
void vf_plan_report_losses(vf_plan *plan);

#endif
