/* Where segments and ROIs keep the codes and colours of labels, for reading and for writing. */
#ifndef VF_IO_DICOM_TERMS_H
#define VF_IO_DICOM_TERMS_H

#include "io/common/format.h"
#include "io/formats/dicom/dataset/structure_tags.h"
#include "io/formats/dicom/dataset/tags.h"

/* Metadata of a fractional segmentation: the stored value that stands for 1. */
#define DICOM_FRACTION_KEY "maximum_fraction"

/* With an ROI's name after it, metadata that holds its RT ROI Interpreted Type, such as PTV. */
#define DICOM_ROI_TYPE_KEY VF_PRIVATE_KEY_PREFIX "dicom_roi_type "

/* The sequence that holds a code. That of a modifier lies in the item of the role before it. */
dicom_tag dicom_code_sequence(vf_code_role role, bool of_roi);
bool dicom_is_modifier(vf_code_role role);

/* Between sRGB and DICOM's three 16-bit numbers for CIELab (PS3.3 C.10.7.1.1). */
void dicom_colour_to_lab(const uint8_t rgb[3], double lab[3]);
void dicom_colour_from_lab(const double lab[3], uint8_t rgb[3]);

#endif
