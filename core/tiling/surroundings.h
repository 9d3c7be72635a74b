#ifndef VF_CORE_SURROUNDINGS_H
#define VF_CORE_SURROUNDINGS_H

#include <voxflow/image.h>

/*
 * The value that means "nothing here": air for a CT, since its 0 is water, the floor of decibels,
 * and 0 for all else. Ask it of a whole image, which may be lazy. It reads a sample, and remembers
 * the answer.
 */
vf_status vf_image_surroundings(vf_image *image, double *value, vf_error **err);

#endif
