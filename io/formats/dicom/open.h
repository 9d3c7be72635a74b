#ifndef VF_IO_DICOM_OPEN_H
#define VF_IO_DICOM_OPEN_H

#include "io/common/format.h"

/* Opens the series that the request picks from a file or a folder: a scan, or structures. */
vf_status dicom_open(const vf_read_request *request, vf_source *source, vf_error **err);

#endif
