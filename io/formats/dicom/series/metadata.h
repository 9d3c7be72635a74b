/* What a pipeline may know of the acquisition: metadata, and the time between volumes. */
#ifndef VF_IO_DICOM_METADATA_H
#define VF_IO_DICOM_METADATA_H

#include "io/common/format.h"
#include "io/formats/dicom/objects/planes.h"
#include "io/formats/dicom/series/stack.h"

/* Sets the source's `metadata`, `frame_metadata` and `frames`, or nothing if it fails. */
vf_status dicom_metadata_fill(const vf_read_request *request, const dicom_stack *stack,
                              dicom_fit fit, vf_source *source, vf_error **err);

/* The part of that which one file states for all, such as the modality. */
void dicom_metadata_of_series(dicom_item *dataset, json_t *metadata);

#endif
