/* For filters that look a fixed number of frames back. It takes the plan's state. */
#ifndef VF_FILTERS_EARLIER_FRAME_H
#define VF_FILTERS_EARLIER_FRAME_H

#include "filters/skeletons/common.h"

enum { VF_MAX_LAG = 1024 };

/*
 * Notes the first input, and gives the one of `lag` frames before, which lasts until the next call.
 * If the stream is not that old, it gives the first one and returns false.
 */
bool vf_earlier_frame(vf_job *job, int64_t lag, vf_image **out);

#endif
