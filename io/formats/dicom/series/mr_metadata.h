/* The gradients, phase encoding and slice times of an MR image, as metadata. */
#ifndef VF_IO_DICOM_MR_METADATA_H
#define VF_IO_DICOM_MR_METADATA_H

#include "io/formats/dicom/series/stack.h"

/* `dataset` is that of the first slice. The source has an object of metadata for each volume. */
void dicom_mr_describe(const dicom_stack *stack, dicom_item *dataset, vf_source *source);

#endif
