/* Finds the signs that a volume holds slices of several acquisitions. */
#ifndef VF_IO_DICOM_MIXING_H
#define VF_IO_DICOM_MIXING_H

#include "io/formats/dicom/series/stack.h"

/* Whether a slice is of another acquisition than its two neighbours along the normal. */
bool dicom_interrupts(const dicom_slice *before, const dicom_slice *slice,
                      const dicom_slice *after);

vf_status dicom_check_unmixed(const vf_read_request *request, const dicom_stack *stack,
                              vf_error **err);

#endif
