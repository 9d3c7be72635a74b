#ifndef VF_IO_TIFF_WRITER_H
#define VF_IO_TIFF_WRITER_H

#include "io/common/format.h"

vf_status tiff_check_write(const vf_write_request *request, vf_error **err);
vf_status tiff_create(const vf_write_request *request, vf_sink *sink, vf_error **err);

#endif
