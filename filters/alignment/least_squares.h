/* The motion that leaves the least sum of squared distances between paired points. */
#ifndef VF_FILTERS_ALIGNMENT_LEAST_SQUARES_H
#define VF_FILTERS_ALIGNMENT_LEAST_SQUARES_H

#include "filters/alignment/pairs.h"

/*
 * With 2 `dims` all z are 0. The moving points must span what the model needs. Only an affine
 * motion can mirror.
 */
vf_affine vf_least_squares(const vf_pairs *pairs, vf_fit_model model, int dims);

#endif
