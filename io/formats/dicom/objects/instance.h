/* Reads the header of one file. */
#ifndef VF_IO_DICOM_INSTANCE_H
#define VF_IO_DICOM_INSTANCE_H

#include "io/formats/dicom/objects/facts.h"

/* Never fails: whatever is wrong with the file is in the result. */
dicom_instance *dicom_instance_read(const char *path);
void dicom_instance_free(dicom_instance *instance);

/* Passes on the instance's problem, if it has one. */
vf_status dicom_instance_check(const dicom_instance *instance, vf_error **err);

#endif
