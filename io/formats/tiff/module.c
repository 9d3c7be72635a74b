#include "io/formats/tiff/reader.h"
#include "io/formats/tiff/writer.h"

const vf_format_entry vf_module_format = {
    .open = tiff_open,
    .check_write = tiff_check_write,
    .create = tiff_create,
};
