#ifndef VF_IO_TIFF_READER_H
#define VF_IO_TIFF_READER_H

#include "io/common/format.h"

vf_status tiff_open(const vf_read_request *request, vf_source *source, vf_error **err);

#endif
