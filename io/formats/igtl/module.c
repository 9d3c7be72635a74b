#include "io/formats/igtl/receiver.h"
#include "io/formats/igtl/sender.h"

const vf_format_entry vf_module_format = {
    .open = igtl_open,
    .check_write = igtl_check_write,
    .create = igtl_create,
};
