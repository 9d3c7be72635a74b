/* Text in a file's Specific Character Set (PS3.3 C.12.1.1.2). */
#ifndef VF_IO_DICOM_CHARACTER_SETS_H
#define VF_IO_DICOM_CHARACTER_SETS_H

#include "io/formats/dicom/dataset/dataset.h"

/* As dicom_text, in valid UTF-8. Text far too long for a description is cut. */
char *dicom_utf8(dicom_item *dataset, dicom_tag tag);

/* The same for an item that lies at any depth in the data set. */
char *dicom_nested_utf8(dicom_item *dataset, dicom_item *item, dicom_tag tag);

#endif
