#ifndef VF_CORE_METADATA_H
#define VF_CORE_METADATA_H

#include <voxflow/image.h>

/* The name of the space, such as "mni" or "unknown". Without it, the space is the scanner's. */
#define VF_SPACE_KEY "nifti_space"

/* The name for a grid that has no place in a patient, whose axes are only taken to be LPS. */
#define VF_ASSUMED_SPACE "assumed"

/* Followed by a segment's name: it reached beyond the grid that it was read on. */
#define VF_CUT_SEGMENT_KEY VF_PRIVATE_KEY_PREFIX "cut_segment "

/* Gives a new image the metadata of another, and its label set if it holds as many layers of
 * labels. */
void vf_image_inherit_meta(vf_image *image, const vf_image *from);

#endif
