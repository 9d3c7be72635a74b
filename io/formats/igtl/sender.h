#ifndef VF_IO_IGTL_SENDER_H
#define VF_IO_IGTL_SENDER_H

#include "io/common/format.h"

vf_status igtl_check_write(const vf_write_request *request, vf_error **err);
vf_status igtl_create(const vf_write_request *request, vf_sink *sink, vf_error **err);

#endif
