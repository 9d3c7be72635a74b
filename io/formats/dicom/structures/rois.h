/* The ROIs of a structure set on a grid. */
#ifndef VF_IO_DICOM_ROIS_H
#define VF_IO_DICOM_ROIS_H

#include "io/formats/dicom/structures/contents.h"
#include "io/formats/dicom/structures/painting.h"
#include "io/formats/dicom/structures/slabs.h"

/* Whether an ROI that is to be read lies in another frame of reference than this one. */
bool dicom_rois_lie_elsewhere(const dicom_contents *contents, const char *frame_of_reference);

/* For `info`: an object with the label, name and position of each POINT contour. */
json_t *dicom_rois_points(const dicom_contents *contents);

/* Fills the closed contours. The caller clears *slabs, also after a failure. */
vf_status dicom_rois_paint(const dicom_contents *contents, const dicom_slicing *slicing,
                           bool is_drawn_on, dicom_slabs *slabs, dicom_painting **out,
                           vf_error **err);

#endif
