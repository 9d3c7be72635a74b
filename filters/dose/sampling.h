/* Samples a dose throughout a structure. */
#ifndef VF_FILTERS_DOSE_SAMPLING_H
#define VF_FILTERS_DOSE_SAMPLING_H

#include "filters/dose/dose_bins.h"
#include "filters/dose/dose_field.h"
#include "filters/dose/structures.h"

/* Opens the bins and adds the structure, whose voxels lie on `grid`. Clear them if this fails. */
vf_status vf_sample_dose(const vf_dose_field *dose, const vf_structure *structure,
                         const vf_grid *grid, vf_dose_bins *bins, vf_error **err);

#endif
