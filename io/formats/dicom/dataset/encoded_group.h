/* Carries a whole group of attributes from one data set to another as text. */
#ifndef VF_IO_DICOM_ENCODED_GROUP_H
#define VF_IO_DICOM_ENCODED_GROUP_H

#include "io/formats/dicom/dataset/dataset.h"

VF_BEGIN_DECLS

/* The elements of a group, sequences too, as base64. NULL if there are none. */
char *dicom_encode_group(dicom_item *item, unsigned group);
void dicom_add_encoded(dicom_item *item, const char *encoded);

VF_END_DECLS
#endif
