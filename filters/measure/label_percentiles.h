/* Exact percentiles per label, without sorting or copying the voxels. */
#ifndef VF_FILTERS_LABEL_PERCENTILES_H
#define VF_FILTERS_LABEL_PERCENTILES_H

#include "filters/measure/label_index.h"

/*
 * As numpy.nanpercentile: one value for each of `percents` per slot, owned by the job. A slot
 * without numbers gets NaN. An index without an image puts every voxel in slot 0.
 */
vf_status vf_percentiles_by_label(vf_job *job, vf_image *image, const vf_label_index *index,
                                  const vf_numbers *percents, const double **out);

#endif
