#ifndef VF_FILTERS_SCAN_H
#define VF_FILTERS_SCAN_H

#include "filters/skeletons/common.h"

/* Replaces each uint32 by the sum of those before it. Waits for the total, which must be below
 * 2^31. */
vf_status vf_scan(vf_job *job, vf_buffer *values, int64_t count, int64_t *total);

#endif
