/* Diffusion-weighted volumes that have no direction. */
#ifndef VF_IO_DICOM_TRACES_H
#define VF_IO_DICOM_TRACES_H

#include "io/formats/dicom/series/stack.h"

/* A trace is derived only beside its directions. Without them it is the scan, with its b = 0. */
void dicom_mark_traces(const GPtrArray *slices);

/* A scan has one trace for each b-value, so those that repeat one have lost their directions. */
bool dicom_lacks_gradients(const dicom_stack *stack);

#endif
