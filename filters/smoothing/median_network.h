#ifndef VF_FILTERS_MEDIAN_NETWORK_H
#define VF_FILTERS_MEDIAN_NETWORK_H

#include <stdint.h>

enum { VF_LARGEST_NETWORK_BOX = 125, VF_MOST_NETWORK_ROWS = 4 };

/* The kernel function `select_medians` for a box, as minima and maxima alone. Free it with g_free.
 */
char *vf_median_network(const int64_t radius[3], int rows);

#endif
