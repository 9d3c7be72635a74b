/* A low-pass filter for meshes, after Taubin, Zhang and Golub. */
#ifndef VF_FILTERS_WINDOWED_SINC_H
#define VF_FILTERS_WINDOWED_SINC_H

enum { VF_MOST_SINC_TERMS = 1000 };

/*
 * The weights, which add up to 1, of the Chebyshev polynomials 0 to `degree` in 1 - k / 2. k is
 * the frequency, from 0 to 2, and those up to `pass_band` are kept.
 */
void vf_windowed_sinc(int degree, double pass_band, double *weights);

#endif
