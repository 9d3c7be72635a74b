/* What the library knows of the format without loading its module. */
#include "io/common/format.h"

/* Scanners name their files freely, and a series is written as a folder. */
static bool claims(const char *path, bool writing)
{
    return !writing || g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
}

const vf_format_entry vf_dicom_format = {
    .name = "DICOM",
    .extensions = VF_WORDS(".dcm", ".dicom"),
    .write_keys = VF_WORDS("rescale"),
    .refers_to_scan = true,
    .claims = claims,
    .module = "dicom",
};

const vf_format_entry vf_dicom_structures_format = {
    .name = "DICOM",
    .extensions = VF_WORDS(".seg.dcm", ".rtstruct.dcm"),
    .refers_to_scan = true,
    .holds_names = true,
    .holds_layers = true,
    .module = "dicom",
};

const vf_format_entry vf_dicom_dose_format = {
    .name = "DICOM",
    .extensions = VF_WORDS(".rtdose.dcm"),
    .refers_to_scan = true,
    .module = "dicom",
};

const vf_format_entry vf_dicom_map_format = {
    .name = "DICOM",
    .extensions = VF_WORDS(".pmap.dcm"),
    .write_keys = VF_WORDS("units"),
    .refers_to_scan = true,
    .module = "dicom",
};
