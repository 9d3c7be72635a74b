/*
 * A scanner that corrects motion as it scans moves each volume's planes with the head, so the same
 * voxel shows the same tissue throughout.
 */
#ifndef VF_IO_DICOM_TRACKING_H
#define VF_IO_DICOM_TRACKING_H

#include "io/formats/dicom/objects/facts.h"

/*
 * If the dicom_instance of a series are of such a scan, gives every volume the place of the first,
 * turns its gradient along, and returns true.
 */
bool dicom_undo_tracking(const GPtrArray *instances);

#endif
