/* What the values of a PET are, from its Units and the vendors' private attributes. */
#ifndef VF_IO_DICOM_PET_UNITS_H
#define VF_IO_DICOM_PET_UNITS_H

#include "io/formats/dicom/dataset/dataset.h"

/* Factors for the rescaled values. At most one is known, and the other is NaN. */
typedef struct dicom_pet_scale {
    double to_suv;      /* by body weight, which the scanner has worked out */
    double to_activity; /* in Bq/ml */
} dicom_pet_scale;

dicom_pet_scale dicom_pet_scale_of(dicom_item *dataset);

/* The start of the scan as GE states it, in seconds after midnight, or NaN. */
double dicom_ge_scan_start(dicom_item *dataset);

#endif
