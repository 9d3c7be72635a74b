/* A scan that was stopped leaves a last volume with only some of its slices. */
#ifndef VF_IO_DICOM_INTERRUPTED_H
#define VF_IO_DICOM_INTERRUPTED_H

#include "io/formats/dicom/objects/facts.h"

/*
 * Removes such a volume from slices that are sorted by position, and returns how many it had.
 * Returns 0 if all volumes are whole, or if what is missing may belong to an earlier one.
 */
size_t dicom_drop_interrupted_volume(GPtrArray *slices);

#endif
