/* Recognizes what was exported twice. */
#ifndef VF_IO_DICOM_COPIES_H
#define VF_IO_DICOM_COPIES_H

#include "io/formats/dicom/objects/facts.h"

/* Whether a file repeats an earlier one in all but its UIDs. `seen` maps owned text to those. */
bool dicom_is_copy(const dicom_instance *instance, GHashTable *seen);

/* Whether the stored frames of two slices hold the same values. */
bool dicom_same_pixels(const dicom_slice *a, const dicom_slice *b);

#endif
