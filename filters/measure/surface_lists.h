/* The distances of many labels, which the host sorts into a list for each and sums up. */
#ifndef VF_FILTERS_SURFACE_LISTS_H
#define VF_FILTERS_SURFACE_LISTS_H

#include "filters/measure/label_index.h"

#define VF_SURFACE_PERCENT 95

/* Of both directions pooled, but for `directed95`: the larger of their own percentiles. */
typedef struct vf_surface_measures {
    double max, mean, pooled95, directed95;
    double near_share; /* within the tolerance */
} vf_surface_measures;

/*
 * `directed` is int32 from 1 on, with a slot for each of a label's two directions, and `out` has an
 * entry for each such pair. Both images are discarded.
 */
vf_status vf_measure_surface_lists(vf_job *job, vf_image *distances, const vf_label_index *directed,
                                   float tolerance, vf_surface_measures *out);

#endif
