/* Deals the images that share a position out to volumes. */
#ifndef VF_IO_DICOM_REPEATS_H
#define VF_IO_DICOM_REPEATS_H

#include "io/common/format.h"
#include "io/formats/dicom/objects/instance.h"

/* By Instance Number and frame. */
void dicom_sort_by_number(dicom_slice **slices, size_t count);

/* `slices` has `volumes` images of one position after another. Sorts each position's alike. */
vf_status dicom_order_repeats(const vf_read_request *request, GPtrArray *slices, size_t volumes,
                              vf_error **err);

#endif
