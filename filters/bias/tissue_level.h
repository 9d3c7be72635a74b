/* Tells tissue from the noise around it, in an image whose brightness may vary severalfold. */
#ifndef VF_FILTERS_BIAS_TISSUE_LEVEL_H
#define VF_FILTERS_BIAS_TISSUE_LEVEL_H

#include <stdint.h>

/*
 * The value above which an MR image shows tissue. It is nearly 0 if there is no noisy background,
 * as after masking. Otsu's threshold would not do: it cuts off the tissue that is far from a coil.
 */
float vf_tissue_level(const float *values, int64_t count);

#endif
