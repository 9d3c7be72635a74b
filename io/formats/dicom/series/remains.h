/* Tells what a broken copy has left of a slice from the other files that lie about. */
#ifndef VF_IO_DICOM_REMAINS_H
#define VF_IO_DICOM_REMAINS_H

#include "io/formats/dicom/objects/instance.h"

/* `stray` is of no known kind, so its name is held against that of a whole slice. */
bool dicom_may_be_remains(const dicom_instance *stray, const dicom_instance *whole);

#endif
