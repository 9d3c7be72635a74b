/* Telling label maps from scans by their voxels, since most files do not say which they are. */
#ifndef VF_CORE_LIKENESS_H
#define VF_CORE_LIKENESS_H

#include <voxflow/image.h>

/*
 * Whether the image is marked as labels, or its voxels look like them. Ask it of a whole image,
 * which may be lazy: a tile may get another answer. It reads a sample, and remembers the answer.
 */
vf_status vf_image_holds_labels(vf_image *image, bool *labels, vf_error **err);

/* The same, but unmarked values must also fill regions: a mask with speckled values does not. */
vf_status vf_image_holds_regions(vf_image *image, bool *regions, vf_error **err);

#endif
