#include "filters/intensity/even_histogram.h"

#include "filters/skeletons/reduction.h"

vf_status vf_even_histogram(vf_job *job, vf_image *image, vf_image *mask, double lower,
                            double upper, int64_t bins, double *edges, uint64_t *counts)
{
    /* Halves round the same, and cannot overflow. */
    double half_step = (upper / 2 - lower / 2) / (double)bins;
    for (int64_t bin = 0; bin < bins; bin++)
        edges[bin] = 2 * ((double)bin * half_step + lower / 2);
    edges[bins] = nextafter(upper, INFINITY);
    VF_TRY(vf_histogram(job, image, mask, edges, bins, counts));
    edges[bins] = upper;
    return VF_OK;
}
