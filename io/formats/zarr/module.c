#include "io/formats/zarr/module.h"

const vf_format_entry vf_module_format = {
    .open = zarr_open,
    .check_write = zarr_check_write,
    .create = zarr_create,
};
