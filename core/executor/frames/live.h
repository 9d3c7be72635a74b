/* Live sources: all of a pipeline's go on together, and a wait for one can be cut short. */
#ifndef VF_CORE_LIVE_H
#define VF_CORE_LIVE_H

#include "core/executor/schedule/state.h"

/* Lets the live sources go on, unless they have not yet given the frame at hand. */
void vf_pipeline_next_live_frame(vf_pipeline *pipeline);

/* Asked before a live source runs. False once the caller has ended the streams. */
bool vf_pipeline_may_flow(vf_pipeline *pipeline);

/* Lets go of connections, so that the next run starts anew. */
void vf_pipeline_close_streams(vf_pipeline *pipeline);

#endif
