/* Labels as a binary segmentation, and as a structure set. */
#ifndef VF_IO_DICOM_STRUCTURE_WRITERS_H
#define VF_IO_DICOM_STRUCTURE_WRITERS_H

#include "io/common/format.h"

vf_status dicom_create_segmentation(const vf_write_request *request, vf_sink *sink, vf_error **err);
vf_status dicom_create_structure_set(const vf_write_request *request, vf_sink *sink,
                                     vf_error **err);

#endif
