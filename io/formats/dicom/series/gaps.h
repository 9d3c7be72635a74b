/* Finds the signs that a series lacks slices, volumes or files. */
#ifndef VF_IO_DICOM_GAPS_H
#define VF_IO_DICOM_GAPS_H

#include "io/common/format.h"
#include "io/formats/dicom/series/steps.h"

/* For an uneven stack: whether a step lacks slices, or was meant to be wider. */
vf_status dicom_check_steps(const vf_read_request *request, const dicom_stack *stack,
                            const dicom_steps *steps, vf_error **err);

/* What leaves no gap in space: a slice at either end, and a whole volume. */
vf_status dicom_check_complete(const vf_read_request *request, const dicom_series *series,
                               const dicom_stack *stack, vf_error **err);

#endif
