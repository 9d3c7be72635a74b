/* What a file says about the time from one volume or frame to the next. */
#ifndef VF_IO_DICOM_PACE_H
#define VF_IO_DICOM_PACE_H

#include "io/formats/dicom/objects/facts.h"

/* Sets the instance's `pace`, and the `cine_time` of its slices, which must have been read. */
void dicom_pace_read(dicom_item *dataset, dicom_instance *instance);

#endif
