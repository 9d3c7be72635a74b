#include "io/formats/zarr/reader.h"
#include "io/formats/zarr/writer.h"

const vf_format_entry vf_module_format = {
    .open = zarr_open,
    .check_write = zarr_check_write,
    .create = zarr_create,
};
