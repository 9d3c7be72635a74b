/* What the distances between two surfaces come to, label by label. */
#ifndef VF_FILTERS_SURFACE_MEASURES_H
#define VF_FILTERS_SURFACE_MEASURES_H

#include "filters/measure/surface_lists.h"

/*
 * `surfaces` and `distances` hold two volumes, and are discarded. `program` has compare.cl, for the
 * type of `surfaces`. One entry per slot, owned by the job.
 */
vf_status vf_measure_surfaces(vf_job *job, vf_program *program, const vf_label_index *surfaces,
                              vf_image *distances, double tolerance,
                              const vf_surface_measures **out);

#endif
