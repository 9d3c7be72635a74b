/* Reads a segmentation or a structure set as labels. */
#ifndef VF_IO_DICOM_STRUCTURES_H
#define VF_IO_DICOM_STRUCTURES_H

#include "io/common/format.h"
#include "io/formats/dicom/series/series.h"

/* `instances` are all that lie under the request's path. The source may get `details`. */
vf_status dicom_open_structures(const vf_read_request *request, GPtrArray *instances,
                                const dicom_series *series, vf_source *source, vf_error **err);

/* For `info`: adds its "segments", or its "problem", to its entry in the catalogue. */
void dicom_describe_structures(const dicom_series *series, json_t *entry);

#endif
