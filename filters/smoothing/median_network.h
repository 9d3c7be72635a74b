#ifndef VF_FILTERS_MEDIAN_NETWORK_H
#define VF_FILTERS_MEDIAN_NETWORK_H

#include <stdint.h>

enum { VF_LARGEST_NETWORK_BOX = 125, VF_MOST_NETWORK_ROWS = 4 };

/*
 * Kernel functions for a box, as minima and maxima alone; see median.cl. The first gives
 * `select_medians` whole, and the second the parts for a loop. The text is kept for good.
 */
const char *vf_median_network(const int64_t radius[3], int rows);
const char *vf_median_network_parts(const int64_t radius[3]);

#endif
