/* The private CSA header of Siemens MR, in both of its versions. */
#ifndef VF_IO_DICOM_CSA_H
#define VF_IO_DICOM_CSA_H

#include <voxflow/base.h>

/* True if the field `name` starts with `count` finite numbers. */
bool dicom_csa_numbers(const uint8_t *csa, size_t size, const char *name, double *values,
                       size_t count);

#endif
