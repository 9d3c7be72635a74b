/* The makers of MR scanners, and the numbers in their private attributes. */
#ifndef VF_IO_DICOM_VENDOR_H
#define VF_IO_DICOM_VENDOR_H

#include "io/formats/dicom/dataset/attributes.h"

typedef enum dicom_vendor {
    DICOM_OTHER_VENDOR,
    DICOM_SIEMENS,
    DICOM_GE,
    DICOM_PHILIPS,
    DICOM_CANON, /* and Toshiba, its former name */
    DICOM_UIH,
} dicom_vendor;

dicom_vendor dicom_vendor_of(dicom_item *dataset);

/* How a value is stored, which a file with implicit VRs does not say. */
typedef enum dicom_storage_kind {
    DICOM_AS_TEXT,
    DICOM_AS_INT16,
    DICOM_AS_FLOAT,
    DICOM_AS_DOUBLE,
} dicom_storage_kind;

typedef struct dicom_private {
    unsigned group;
    const char *creator;
    unsigned element;
    dicom_storage_kind kind;
} dicom_private;

/* Its tag. If an anonymizer has removed the creators, it is looked for in the first block. */
dicom_tag dicom_vendor_tag(dicom_item *item, dicom_private attribute);

/* True if the attribute starts with `count` finite numbers. */
bool dicom_vendor_numbers(dicom_item *item, dicom_private attribute, double *values, size_t count);

/* The first value, or NaN. */
double dicom_vendor_number(dicom_item *item, dicom_private attribute);

/* True if the field of Siemens' CSA image header starts with `count` finite numbers. */
bool dicom_siemens_numbers(dicom_item *dataset, const char *name, double *values, size_t count);

#endif
