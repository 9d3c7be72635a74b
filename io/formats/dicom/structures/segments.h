/* The pixels of a segmentation on a grid. */
#ifndef VF_IO_DICOM_SEGMENTS_H
#define VF_IO_DICOM_SEGMENTS_H

#include "io/formats/dicom/structures/frames.h"
#include "io/formats/dicom/structures/painting.h"

/*
 * Each voxel gets the nearest pixel. Fractions between none and all give a painting that is not of
 * labels, with a component for each segment, unless `wants_labels`: then half or more is inside.
 */
vf_status dicom_segments_paint(const dicom_contents *contents, const dicom_frames *frames,
                               const vf_grid *grid, bool wants_labels, dicom_painting **out,
                               vf_error **err);

/* The stored value that stands for a whole voxel; 0 unless the segmentation is fractional. */
double dicom_whole_fraction(const dicom_contents *contents);

#endif
