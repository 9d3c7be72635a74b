/* The time from one volume to the next, and each volume's own time. */
#ifndef VF_IO_DICOM_TIMING_H
#define VF_IO_DICOM_TIMING_H

#include "io/formats/dicom/series/stack.h"

/* The earliest reading of a clock. Any other value is NaN unless all slices agree on it. */
double dicom_volume_value(const dicom_stack *stack, size_t volume, dicom_quantity quantity);

/* Sets the source's `frames`, and adds to its `frame_metadata` and `details`. */
void dicom_timing_fill(const dicom_stack *stack, vf_source *source);

#endif
