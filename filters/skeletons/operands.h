/* Checks of what a filter hands to a skeleton. A kernel would not notice a mistake. */
#ifndef VF_FILTERS_OPERANDS_H
#define VF_FILTERS_OPERANDS_H

#include <voxflow/kernel.h>

bool vf_have_one_size(const vf_image *a, const vf_image *b);

/*
 * For a skeleton that reads `radius` voxels around each of `out`. It sees a row as a flat array of
 * values, and gives the images' size in that view. `what` names it, as in "a stencil".
 */
vf_status vf_check_local_operands(vf_job *job, const char *what, const vf_image *in,
                                  const vf_image *out, const int64_t radius[3], int64_t size[3]);

#endif
