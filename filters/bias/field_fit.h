/* The iterations of N4 (Tustison et al. 2010), as ITK does them. */
#ifndef VF_FILTERS_BIAS_FIELD_FIT_H
#define VF_FILTERS_BIAS_FIELD_FIT_H

#include "filters/bias/samples.h"

typedef struct vf_field_fit {
    const vf_numbers *iterations; /* the most for each level */
    double tolerance, fwhm;
} vf_field_fit;

/*
 * Fits the field's logarithm to the samples, which it corrects. `lattice` starts as the coarsest,
 * and is refined for each further level.
 */
vf_status vf_fit_field(vf_job *job, const vf_samples *samples, const vf_field_fit *settings,
                       vf_lattice *lattice);

#endif
