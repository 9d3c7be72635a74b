/* Writes an RT dose. */
#ifndef VF_IO_DICOM_RT_DOSE_H
#define VF_IO_DICOM_RT_DOSE_H

#include "io/common/format.h"

vf_status dicom_check_dose(const vf_write_request *request, vf_error **err);
vf_status dicom_create_dose(const vf_write_request *request, vf_sink *sink, vf_error **err);

#endif
