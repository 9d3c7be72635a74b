/* 3D Slicer's .seg.nrrd shows only the values that its header lists as segments. */
#ifndef VF_IO_NRRD_SEGMENTATION_H
#define VF_IO_NRRD_SEGMENTATION_H

#include "io/common/format.h"

/*
 * The request's label set, which may be NULL. For the name of a segmentation it has the named
 * labels and all that are in the voxels, which takes a pass over them. Each then has a colour.
 */
vf_status vf_nrrd_segments_of(const vf_write_request *request, vf_label_set **out, vf_error **err);

#endif
