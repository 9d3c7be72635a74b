/* Writes a parametric map. */
#ifndef VF_IO_DICOM_PARAMETRIC_MAP_H
#define VF_IO_DICOM_PARAMETRIC_MAP_H

#include "io/common/format.h"

vf_status dicom_check_map(const vf_write_request *request, vf_error **err);
vf_status dicom_create_map(const vf_write_request *request, vf_sink *sink, vf_error **err);

#endif
