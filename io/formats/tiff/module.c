#include "io/formats/tiff/module.h"

const vf_format_entry vf_module_format = {
    .open = tiff_open,
    .check_write = tiff_check_write,
    .create = tiff_create,
};
