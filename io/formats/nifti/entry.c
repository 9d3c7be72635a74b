/* NIfTI-1 and NIfTI-2, as one file or as a .hdr and .img pair. Analyze 7.5 is read too. */
#include "io/formats/nifti/nifti.h"

const vf_format_entry vf_nifti_format = {
    .name = "NIfTI",
    .extensions = VF_WORDS(".nii.gz", ".nii", ".hdr", ".img", ".hdr.gz", ".img.gz"),
    .holds_names = true,
    .gradients = VF_GRADIENTS_BESIDE,
    .open = vf_nifti_open,
    .check_write = vf_nifti_check_write,
    .create = vf_nifti_create,
};
