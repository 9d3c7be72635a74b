#include "io/formats/dicom/series/reader.h"
#include "io/formats/dicom/write/writer.h"

const vf_format_entry vf_module_format = {
    .open = dicom_open,
    .check_write = dicom_check_write,
    .create = dicom_create,
};
