#ifndef VF_FILTERS_EVEN_HISTOGRAM_H
#define VF_FILTERS_EVEN_HISTOGRAM_H

#include "filters/skeletons/common.h"

/*
 * Counts in equal bins from `lower` to `upper`, both inclusive, as NumPy does. `mask` may be NULL,
 * and `edges` has room for `bins` + 1.
 */
vf_status vf_even_histogram(vf_job *job, vf_image *image, vf_image *mask, double lower,
                            double upper, int64_t bins, double *edges, uint64_t *counts);

#endif
