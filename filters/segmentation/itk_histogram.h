/* A histogram with the very bin edges that ITK's threshold filters use. */
#ifndef VF_FILTERS_ITK_HISTOGRAM_H
#define VF_FILTERS_ITK_HISTOGRAM_H

#include "filters/skeletons/common.h"

/* Of the finite values. `edges` has room for `bins` + 1. If no two differ, all edges are equal. */
vf_status vf_itk_histogram(vf_job *job, vf_image *image, int64_t bins, double *edges,
                           uint64_t *counts);

#endif
