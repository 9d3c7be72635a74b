/* What an RT dose says of its values and of its plan. It travels through a pipeline as metadata. */
#ifndef VF_IO_DICOM_DOSE_H
#define VF_IO_DICOM_DOSE_H

#include "io/formats/dicom/dataset/dataset.h"

#include <jansson.h>
#include <voxflow/image.h>

/* Does nothing for another kind of file. */
void dicom_dose_store(dicom_item *dataset, json_t *metadata);

bool dicom_was_dose(const vf_image *image);

/* Sets units, type, summation type and the references to plans, as far as the source had them. */
void dicom_dose_restore(const vf_image *image, dicom_item *dataset);

/* The source's Dose Grid Scaling, or NaN. */
double dicom_dose_scaling(const vf_image *image);

#endif
