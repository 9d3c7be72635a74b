/* Gives each frame of a file its place in the patient and its rescale. */
#ifndef VF_IO_DICOM_SLICES_H
#define VF_IO_DICOM_SLICES_H

#include "io/formats/dicom/objects/facts.h"

/* Fills instance->slices. The layout has been read. */
vf_status dicom_slices_read(dicom_item *dataset, dicom_instance *instance, vf_error **err);

#endif
