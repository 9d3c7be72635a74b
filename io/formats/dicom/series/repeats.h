/* Deals the slices that share a position out to volumes, and puts those in order. */
#ifndef VF_IO_DICOM_REPEATS_H
#define VF_IO_DICOM_REPEATS_H

#include "io/common/format.h"
#include "io/formats/dicom/objects/instance.h"

/* By Instance Number and frame. */
void dicom_sort_by_number(GPtrArray *slices);

/*
 * `slices` has *volumes slices of one position after another. It comes back as one volume after
 * another, less any volumes that are copies.
 */
vf_status dicom_order_repeats(const vf_read_request *request, GPtrArray *slices, size_t *volumes,
                              vf_error **err);

#endif
