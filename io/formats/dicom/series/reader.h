#ifndef VF_IO_DICOM_READER_H
#define VF_IO_DICOM_READER_H

#include "io/common/format.h"

vf_status dicom_open(const vf_read_request *request, vf_source *source, vf_error **err);

#endif
