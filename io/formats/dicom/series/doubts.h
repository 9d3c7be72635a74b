/* Finds what the headers leave open about a stack's place or values. */
#ifndef VF_IO_DICOM_DOUBTS_H
#define VF_IO_DICOM_DOUBTS_H

#include "io/formats/dicom/series/stack.h"

vf_status dicom_check_understood(const vf_read_request *request, const dicom_stack *stack,
                                 vf_error **err);

#endif
