/* Finds the signs that a volume holds slices of several acquisitions. */
#ifndef VF_IO_DICOM_MIXING_H
#define VF_IO_DICOM_MIXING_H

#include "io/formats/dicom/series/stack.h"

/* Whether two or more acquisitions alternate along these dicom_slice, which are in order. */
bool dicom_take_turns(void *const *slices, size_t count);

vf_status dicom_check_unmixed(const vf_read_request *request, const dicom_stack *stack,
                              vf_error **err);

#endif
