/* Shares the frames of a pass between devices. They work ahead, and results come back in order. */
#ifndef VF_CORE_SHARING_H
#define VF_CORE_SHARING_H

#include "core/executor/schedule/state.h"

typedef struct vf_sharing vf_sharing;

/* For these gatherers, which have had a frame, from `next` on. NULL if there is nothing to share.
 */
vf_sharing *vf_sharing_new(vf_run *run, const GPtrArray *gatherers, int64_t next);

void vf_sharing_free(vf_sharing *sharing);
VF_DEFINE_AUTO(vf_sharing, vf_sharing_free)

/*
 * Begins the next frame, and gives the shared nodes their results. After a failure or the end
 * they get none, so that pulling them runs into it again, at its frame and on the caller's thread.
 */
vf_status vf_sharing_begin_frame(vf_sharing *sharing);

#endif
