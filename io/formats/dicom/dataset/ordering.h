#ifndef VF_IO_DICOM_ORDERING_H
#define VF_IO_DICOM_ORDERING_H

#include <stdlib.h>

static inline int dicom_compare(double a, double b)
{
    return (a > b) - (a < b);
}

static inline int dicom_by_value(const void *a, const void *b)
{
    return dicom_compare(*(const double *)a, *(const double *)b);
}

static inline void dicom_sort_values(double *values, size_t count)
{
    qsort(values, count, sizeof *values, dicom_by_value);
}

#endif
