#ifndef VF_IO_IGTL_RECEIVER_H
#define VF_IO_IGTL_RECEIVER_H

#include "io/common/format.h"

vf_status igtl_open(const vf_read_request *request, vf_source *source, vf_error **err);

#endif
